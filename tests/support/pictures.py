"""Image files for tests. A picture's width tells it from the others."""

import io

import PIL.Image


def encoded(picture, file_format="PNG", **options):
    file = io.BytesIO()
    picture.save(file, file_format, **options)
    return file.getvalue()


def screenshot(width=100, height=60, file_format="PNG", **options):
    return encoded(PIL.Image.new("RGB", (width, height), "teal"), file_format, **options)


def widths(request):
    """Of the pictures in a request to the Messages service."""
    return [picture.width for picture in request.pictures]
