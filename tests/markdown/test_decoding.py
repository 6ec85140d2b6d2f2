import codecs
import struct

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.decoding import decode, is_wide_text

TEXT = "Café menu\nprice: 3 € – “cheap”\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_in_any_form_reads_like_a_clean_file(encoding, mark, line_end):
    assert decode((mark + TEXT.replace("\n", line_end)).encode(encoding)) == TEXT


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (TEXT, "cp1252"),
        ("Größe = 1\n", "latin-1"),
        ("# Проверка входных данных перед сохранением заказа в базе\nx = 1\n", "cp1251"),
        ("// ファイルを読み込んで、設定の内容を確認します。\nint x;\n", "shift_jis"),
        ("// 读取配置文件，并且检查里面的内容是否正确。\nint x;\n", "gb18030"),
        ("# coding: iso-8859-2\nname = 'Łódź'\n", "iso-8859-2"),
        ("配置文件的内容\n第二行\n", "utf-16-le"),
        ("// 在庫確認\nint stock(int item) {\n    return 0; // 入荷予定\n}\n", "shift_jis"),
        ("// 计算运费\nint fee(void);\n", "gbk"),
        ("// Zwraca liczbę błędów użytkownika\nclass Log { }\n", "cp1250"),
    ],
)
def test_other_encodings_are_recognized(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_one_damaged_byte_leaves_the_ascii_of_a_utf8_file_intact():
    assert " menu\nprice: 3 " in decode(TEXT.encode() + b"\xff")


@pytest.mark.parametrize("text", ["+AGEAcABwAHIAbwB2AGU-", "a ~{<:Ky2;S{#,NpJ)l6HK!#~} b"])
def test_ascii_is_never_read_as_an_encoded_message(text):
    assert decode(text.encode()) == text


def test_utf8_is_recognized_after_a_long_stretch_of_ascii():
    assert decode(b"x = 1\n" * 50_000 + TEXT.encode()).endswith(TEXT)


def test_a_doubled_byte_order_mark_is_removed():
    assert decode(codecs.BOM_UTF8 * 2 + b"a") == "a"


@pytest.mark.parametrize("name", [b"nonsense", b"utf-16", b"hex", b"undefined"])
def test_a_false_declaration_is_ignored(name):
    assert decode(b"# coding: " + name + b"\n" + TEXT.encode("cp1252")).endswith(TEXT)


def test_binary_data_is_not_taken_for_wide_text():
    assert not is_wide_text(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01")


@settings(derandomize=True, database=None, deadline=None)
@given(st.binary())
def test_any_bytes_become_text_that_can_be_stored(data):
    assert b"\r" not in decode(data).encode()


def test_a_compiled_message_catalogue_is_not_wide_text():
    header = struct.pack("<7I", 0x950412DE, 0, 2, 28, 44, 5, 60)
    tables = struct.pack("<13I", 0, 80, 6, 81, 40, 88, 9, 129, 1, 2, 0, 0, 0)
    texts = b"\0Colour\0" + b"Content-Type: text/plain; charset=UTF-8\n" * 6 + b"\0Farbe\0"
    assert not is_wide_text(header + tables + texts)
