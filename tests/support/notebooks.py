"""Notebooks as Jupyter saves them."""

import json


def code(source, picture_bytes=0):
    picture = {"output_type": "display_data", "data": {"image/png": "iVBO" * (picture_bytes // 4)}}
    printed = {"output_type": "stream", "text": ["printed by the cell\n"]}
    outputs = [printed, picture] if picture_bytes else []
    return {"cell_type": "code", "outputs": outputs, "source": source.splitlines(keepends=True)}


def markdown(source):
    return {"cell_type": "markdown", "source": source}


def notebook(*cells, language="python"):
    metadata = {"kernelspec": {"language": language}}
    return json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4}, indent=1)
