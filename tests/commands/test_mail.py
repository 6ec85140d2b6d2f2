"""Nothing in the mail that a reply quotes is a command, whatever its language."""

import pytest

from app.commands.parser import parse, why_no_command

BOX = "Mona <mona@example.com>"
MASKED = "Mona ***@***.***>"
SUBJECT = "[acme/shop] Totals are wrong (Issue #7)"

HEADERS = {
    "Outlook": f"{'_' * 32}\nFrom: {MASKED}\nSent: Friday, May 8, 2026 9:30 AM\nTo: acme/shop",
    "bold": f"**Fra:** {BOX}\n**Sendt:** 8. mai 2026 09:30\n**Til:** acme/shop",
    "starred": f"*Da:* {BOX}\n*Inviato:* venerdì 8 maggio 2026 09:30",
    "German": f"Von: {BOX}\nDatum: Freitag, 8. Mai 2026 um 09:30\nBetreff: AW: Summen",
    "French": f"De\u00a0: Mona\nEnvoyé\u00a0: 8 mai 2026 09:30\nObjet\u00a0: Re: {SUBJECT}",
    "Finnish": "Lähettäjä: Mona\nLähetetty: perjantai 8. toukokuuta 2026 9.30\nAihe: Summat",
    "Russian": f"От: {BOX}\nОтправлено: 8 мая 2026 г. 9:30\nКому: acme/shop",
    "Japanese": f"差出人：Mona\n送信日時：2026年5月8日 9:30\n件名：Re: {SUBJECT}",
    "Korean": f"보낸 사람: {MASKED}\n보낸 날짜: 2026년 5월 8일 금요일 오전 9:30",
    "Arabic": f"\u200fمن: {BOX}\n\u200fتاريخ الإرسال: ٨ مايو ٢٠٢٦ ٩:٣٠",
    "Hindi": f"प्रेषक: {BOX}\nभेजा गया: 8 मई 2026 9:30",
    "entities": '--&nbsp;原始邮件&nbsp;--\n发件人:&nbsp;"M"&lt;m@a.test&gt;;\n主题:&nbsp;合计',
    "spaced out": f"Van: {BOX}\n\nVerzonden: vrijdag 8 mei 2026 09:30\n\nAan: acme/shop",
    "wrapped": "Od: Mona\n<mona@example.com>\nData: 2026-05-08 09:30\nDo: acme/shop",
    "on one line": f"From: {MASKED} Date: 5/8/26 9:30 AM (GMT+01:00) To: acme/shop",
    "in a table": f"---- 回复的原邮件 ----\n| 发件人 | {MASKED} |\n| 日期 | 2026年05月08日 09:30 |",
    "in HTML": "<div><b>Från:</b> Mona &lt;m@example.com&gt;<br><b>Skickat:</b> 8 maj 2026</div>",
    "in a quote": f"> Kimden: {BOX}\n> Tarih: 8 Mayıs 2026 09:30",
    "with no date": f"Feladó: {BOX}\nCímzett: acme/shop",
    "with only a banner": "-------- Αρχικό μήνυμα --------",
    "with only a subject": f"Assunto: Re: {SUBJECT}",
}
ATTRIBUTIONS = {
    "English": f"On Fri, May 8, 2026 at 9:30\u202fAM {MASKED}\nwrote:",
    "wrapped twice": "On Fri, May 8, 2026 at 9:30 AM Mona Lisa <\nmona@example.com>\nwrote:",
    "name first": f"{BOX} schrieb am Fr., 8. Mai 2026, 09:30:",
    "Russian": f"пт, 8 мая 2026 г. в 09:30, {BOX}:",
    "Japanese": f"2026年5月8日(金) 9:30 {MASKED}:",
    "Chinese": "在 2026-05-08 09:30:00，Mona 写道：",
    "Chinese with no time": "Mona 于2026年5月8日周五写道：",
    "Korean": "2026. 5. 8. 오전 9:30, Mona 작성:",
    "Hebrew": f"\u202bבתאריך יום ו׳, 8 במאי 2026 ב-9:30 מאת \u202a{BOX}\u202c:\u202c",
    "Persian": "در تاریخ جمعه ۱۸ اردیبهشت ۱۴۰۵، ۹:۳۰ Mona نوشت:",
    "Thai": "เมื่อ 8 พ.ค. 2569 เวลา 09:30 Mona เขียนว่า:",
    "Vietnamese": "Vào Th 6, 8 thg 5, 2026 lúc 09:30 Mona đã viết:",
    "Hungarian": "Mona ezt írta (időpont: 2026. máj. 8., P, 9:30):",
    "Finnish": "Mona kirjoitti 8.5.2026 klo 9.30:",
    "Czech": "Dne 08.05.26 v 9:30 Mona napsal(a):",
    "with no time": "Op 8 mei 2026 schreef mona:",
    "with no date": f"Quoting {BOX}:",
    "with no year": "On Friday at 9:30, Mona wrote:",
    "with no colon": f"El 8/5/26, {BOX} va escriure",
    "between dashes": "---- On Fri, 08 May 2026 09:30:00 +0200 Mona wrote ----",
    "with only a name": "Mona Lisa a écrit :",
    "with only a first name": "Mona wrote:",
    "with no verb": "Mona Lisa, 2026-05-08 09:30:",
    "with a short word first": "Mona a écrit le 08/05/2026 à 09:30 :",
    "with the verb last": "Mona het op 2026-05-08 09:30 geskryf:",
    "indented": f"\n    On Friday, May 8, 2026 at 09:30:00 AM GMT+2, {BOX} wrote:  ",
    "indented and wrapped": f"\n    On Friday, May 8, 2026 at 09:30, {MASKED}\n    wrote:",
    "with a login": "@mona scrisse:",
    "GitHub's own": "mona left a comment (acme/shop#7)",
}
TRAILERS = {
    **{f"headers, {name}": text for name, text in HEADERS.items()},
    **{f"attribution, {name}": text for name, text in ATTRIBUTIONS.items()},
}


@pytest.mark.parametrize("trailer", TRAILERS.values(), ids=TRAILERS)
def test_a_command_counts_only_above_the_quoted_mail(trailer):
    for gap in ("\n", "\n\n", "\r\n\r\n"):
        assert parse(gap.join(["Not yet.", trailer, "/approve --label"])) is None
        command = parse(gap.join(["/block too early", trailer, "/approve --label"]))
        assert (command.name, command.options, command.refusal) == ("block", (), None)


def test_the_delivery_is_told_why_the_command_did_not_count():
    assert "quoted email" in why_no_command(f"No.\n\n{HEADERS['German']}\n\n/approve")


def test_githubs_footer_shows_a_quoted_mail_whose_start_has_no_known_shape():
    footer = "—\nReply to this email directly, view it on GitHub, or unsubscribe."
    assert parse(f"Not yet.\n\nMona said\n\n/approve\n\n{footer}") is None
    assert parse(f"Fine.\n/approve\n\n{footer}").name == "approve"
    assert parse(f"/revise Do this:\nless\n\n{footer}").guidance == "Do this:\nless"
    assert parse(f"Fine.\n\n/approve\n\n{HEADERS['German']}\n\nHi\n\n{footer}").name == "approve"


@pytest.mark.parametrize(
    "above",
    [
        "My verdict:",
        "Tested on 8 May 2026 at 9:30:",
        "Looks good.\n\nChecked on Friday, May 8, 2026 at 9:30 AM UTC:",
        "Getestet am 08.05.2026 um 09:30 Uhr:",
        "Probado el 8 de mayo de 2026 a las 9:30:",
        "@mona wrote:\n> Is it ready?",
        "The log of 2026-05-08 09:30 says:\n\n> All passed",
        "Tested: yes\nRisk: low\nOwner: @mona",
        "OS: Debian 13\nSeen: 2026-05-08 09:30\nVersion: 3.11.12",
        "Owner: mona@example.com\nDue: 2026-05-08",
        f"Reviewed-by: {BOX}\nTested-by: {BOX}",
        "From: 1.2\nTo: 1.3\nWhy: speed",
        "As agreed on 8 May 2026:",
        "On 8 May 2026 we agreed on this:",
        "Tested with 3.11.12 on Debian:",
        "I checked at 10:00 and it is fine:",
        "It fails in cart.py:10:15, so:",
        "Port 8080 and 2 workers are fine, so:",
        "Issue 1234 has 3 Windows reports:",
        "We met on 8 May 2026 at 9:30.\nMy verdict:",
        "Ask mona@example.com if in doubt.",
        "2026-05-08 09:30:00 login failed for mona@example.com",
        "結論：問題なし\n理由：テスト済み",
        "---\nNote: fine\nRisk: low\nCost: none",
        "--- a/cart.py\n+++ b/cart.py",
        "| Who | When |\n|---|---|\n| mona@example.com | 8 May 2026 9:30 |",
        f"```\n{HEADERS['German']}\n```",
        f"The log:\n\n    Author: {BOX}\n    Date: Fri May 8 09:30:00 2026",
    ],
)
def test_ordinary_text_above_a_command_is_not_taken_for_mail(above):
    assert parse(f"{above}\n\n/approve").refusal is None


@pytest.mark.parametrize("trailer", [HEADERS["Outlook"], ATTRIBUTIONS["Russian"]])
def test_the_quoted_mail_is_no_part_of_the_feedback(trailer):
    body = f"/revise\nKeep the table\n{trailer}\n\nThe plan"
    assert parse(body).guidance == "Keep the table"


def test_feedback_that_looks_like_one_more_header_is_kept():
    body = f"/revise\nNote: keep the table\n\n{HEADERS['German']}"
    assert parse(body).guidance == "Note: keep the table"


@pytest.mark.parametrize(
    "feedback",
    [
        "The log of 2026-05-08 09:30 says:\n\nOut of memory",
        "Send this to mona@example.com:\n\nIt is done",
        "--- second thoughts ---\nKeep the table",
    ],
)
def test_feedback_that_only_resembles_mail_is_kept(feedback):
    assert parse(f"/revise\n{feedback}").guidance == feedback
