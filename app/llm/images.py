"""Checks a downloaded image, and scales it down to the size that the model will use."""

import hashlib
import io
import math
import warnings

import PIL.Image
import PIL.ImageOps

from app.domain.images import Image, UnreadableImage

MAX_IMAGE_TOKENS = 4_784
MAX_SIDE = 2_576
"""The service scales an image down to these two limits itself, so more would be wasted."""
PATCH_SIDE = 28
"""A square of this many pixels a side is one token."""
MAX_MEGAPIXELS = 25
"""Enough for a 6K screen. Decoding and scaling take about ten bytes for each pixel."""
MAX_WEBP_MEGAPIXELS = 15
"""Enough for a 5K screen. WebP's decoder keeps further copies of the pixels."""
MAX_SENT_BYTES = 1_500_000
"""Eight of these, in base64, make a request of 16 MB, half of what the service takes."""
MAX_JPEG_SCANS = 200
"""Each scan is a pass over all the pixels. An encoder writes about ten."""

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
_START_OF_SCAN = b"\xff\xda"
_JPEG_QUALITIES = (90, 70, 40)
_TOO_MANY_PIXELS = f"the limit is {MAX_MEGAPIXELS} megapixels, or {MAX_WEBP_MEGAPIXELS} for WebP"
_NO_IMAGE = "only an undamaged PNG, JPEG, GIF or WebP file can be read"

# Our own limit is lower than the one at which Pillow warns.
warnings.filterwarnings("ignore", category=PIL.Image.DecompressionBombWarning)


def prepare_image(content: bytes, max_tokens: int = MAX_IMAGE_TOKENS) -> Image:
    """The type is taken from the bytes. The same bytes always give the same result."""
    try:
        with PIL.Image.open(io.BytesIO(content), formats=_FORMATS) as picture:
            return _prepare(picture, content, min(max_tokens, MAX_IMAGE_TOKENS))
    except UnreadableImage:
        raise
    except PIL.Image.DecompressionBombError:
        raise UnreadableImage(_TOO_MANY_PIXELS) from None
    except Exception:  # Pillow's decoders raise errors of many kinds for a damaged file.
        raise UnreadableImage(_NO_IMAGE) from None


def _prepare(picture: PIL.Image.Image, content: bytes, max_tokens: int) -> Image:
    megapixels = MAX_WEBP_MEGAPIXELS if picture.format == "WEBP" else MAX_MEGAPIXELS
    if picture.width * picture.height > megapixels * 1_000_000:
        raise UnreadableImage(_TOO_MANY_PIXELS)
    is_jpeg = picture.format in ("JPEG", "MPO")
    if is_jpeg and content.count(_START_OF_SCAN) > MAX_JPEG_SCANS:
        raise UnreadableImage(_NO_IMAGE)
    picture.load()
    # EXIF data can turn a photograph, and can say where it was taken.
    is_plain = not (picture.getexif() or getattr(picture, "is_animated", False))
    fits = len(content) <= MAX_SENT_BYTES and _fitted(picture.size, max_tokens) == picture.size
    if is_plain and fits:
        return _image(content, str(picture.format), picture.size)
    PIL.ImageOps.exif_transpose(picture, in_place=True)
    size = _fitted(picture.size, max_tokens)
    scaled = _in_full_colour(picture).resize(size, PIL.Image.Resampling.LANCZOS)
    scaled.info.clear()
    if not is_jpeg and len(lossless := _encode(scaled, "PNG")) <= MAX_SENT_BYTES:
        return _image(lossless, "PNG", size)
    return _image(_as_jpeg(scaled), "JPEG", size)


def _fitted(size: tuple[int, int], max_tokens: int) -> tuple[int, int]:
    """The largest size of the same shape that is within the limits."""
    longest = max(size)
    for side in range(min(longest, MAX_SIDE), 0, -1):
        width, height = (max(1, each * side // longest) for each in size)
        if _tokens((width, height)) <= max_tokens:
            break
    return width, height


def _tokens(size: tuple[int, int]) -> int:
    return math.prod(math.ceil(side / PATCH_SIDE) for side in size)


def _in_full_colour(picture: PIL.Image.Image) -> PIL.Image.Image:
    if picture.mode == "I;16":  # Converting would clip these values to white, not scale them.
        picture = picture.point(lambda value: value / 256)
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    return picture if picture.mode == mode else picture.convert(mode)


def _as_jpeg(picture: PIL.Image.Image) -> bytes:
    opaque = PIL.Image.new("RGB", picture.size, "white")
    opaque.paste(picture, mask=picture if picture.mode == "RGBA" else None)
    for quality in _JPEG_QUALITIES:
        if len(content := _encode(opaque, "JPEG", quality=quality)) <= MAX_SENT_BYTES:
            return content
    raise UnreadableImage(f"the limit after compression is {MAX_SENT_BYTES / 1e6:g} MB")


def _encode(picture: PIL.Image.Image, file_format: str, **options: int) -> bytes:
    file = io.BytesIO()
    picture.save(file, file_format, **options)
    return file.getvalue()


def _image(content: bytes, file_format: str, size: tuple[int, int]) -> Image:
    return Image(
        media_type=f"image/{file_format.lower()}",
        tokens=_tokens(size),
        sha256=hashlib.sha256(content).hexdigest(),
        content=content,
    )
