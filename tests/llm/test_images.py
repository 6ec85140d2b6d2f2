import io
import random

import PIL.Image
import pytest

from app.domain.images import UnreadableImage
from app.llm.images import MAX_SENT_BYTES, prepare_image
from app.llm.model import ModelRequest
from tests.support.pictures import encoded, screenshot


def opened(image):
    return PIL.Image.open(io.BytesIO(image.content))


@pytest.mark.parametrize("kind", ["png", "jpeg", "gif", "webp"])
def test_an_image_that_fits_is_sent_as_it_is(kind):
    image = prepare_image(content := screenshot(57, 28, kind))
    assert (image.content, image.media_type, image.tokens) == (content, f"image/{kind}", 3)


@pytest.mark.parametrize(
    ("size", "max_tokens", "scaled"),
    [((9000, 90), 9999, (2576, 25)), ((2, 9000), 9999, (1, 2576)), ((900, 900), 100, (280, 280))],
)
def test_a_large_image_is_scaled_down_and_keeps_its_shape(size, max_tokens, scaled):
    assert opened(prepare_image(screenshot(*size), max_tokens)).size == scaled


def test_no_image_takes_more_tokens_than_the_model_uses():
    assert 4_700 < prepare_image(screenshot(2000, 2000, "JPEG"), 9999).tokens <= 4_784


def test_a_heavy_file_is_compressed():
    noise = PIL.Image.frombytes("RGBA", (700, 700), random.Random(1).randbytes(4 * 700 * 700))
    image = prepare_image(encoded(noise))
    assert (image.media_type, opened(image).size) == ("image/jpeg", (700, 700))
    assert len(image.content) <= MAX_SENT_BYTES


def test_a_photograph_is_turned_upright_and_loses_its_metadata():
    exif = PIL.Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "at home"
    image = prepare_image(screenshot(100, 60, "JPEG", exif=exif))
    assert opened(image).size == (60, 100)
    assert b"at home" not in image.content


def test_an_animation_gives_its_first_frame():
    first, second = (PIL.Image.new("RGB", (40, 40), colour) for colour in ("red", "blue"))
    picture = opened(prepare_image(encoded(first, "GIF", save_all=True, append_images=[second])))
    assert (picture.n_frames, picture.getpixel((0, 0))) == (1, (255, 0, 0))


@pytest.mark.parametrize(("mode", "grey"), [("L", 128), ("LA", (128, 255)), ("I;16", 128 * 256)])
def test_scaling_keeps_the_shade(mode, grey):
    image = prepare_image(encoded(PIL.Image.new(mode, (90, 90), grey)), 1)
    assert opened(image).getpixel((5, 5))[:3] == (128, 128, 128)


UNREADABLE = {
    "empty": (b"", "undamaged"),
    "a drawing": (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "PNG, JPEG, GIF or WebP"),
    "another format": (screenshot(file_format="BMP"), "PNG, JPEG, GIF or WebP"),
    "cut short": (screenshot()[:-60], "undamaged"),
    "endless scans": (screenshot(file_format="JPEG") + b"\xff\xda" * 201, "undamaged"),
    "many pixels": (encoded(PIL.Image.new("1", (5001, 5000))), "25 megapixels"),
    "many pixels in WebP": (screenshot(4000, 3800, "WEBP", method=0), "15 for WebP"),
    "far more pixels": (b"GIF89a" + b"\xff" * 4 + screenshot(1, 1, "GIF")[10:], "25 megapixels"),
}


@pytest.mark.parametrize("case", UNREADABLE)
def test_a_file_that_cannot_be_sent_says_why(case):
    content, reason = UNREADABLE[case]
    with pytest.raises(UnreadableImage, match=reason):
        prepare_image(content)


def test_a_requests_estimate_counts_pixels_and_not_bytes():
    bare = ModelRequest(system=(), messages=())
    request = bare.model_copy(update={"images": (prepare_image(screenshot(280, 280)),)})
    assert request.estimated_tokens - bare.estimated_tokens == 100
