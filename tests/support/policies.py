"""Policies made from text, through the real loader."""

import asyncio
from textwrap import dedent

from app.config.policy.load import load_policy

FILE = ".github/groundplan.yml"


def reader(files):
    async def read(path):
        content = files.get(path)
        if isinstance(content, Exception):
            raise content
        return content.encode() if isinstance(content, str) else content

    return read


def policy_of(content, files=None):
    """The policy of a repository whose policy file holds `content`, beside any other `files`."""
    content = dedent(content).lstrip("\n") if isinstance(content, str) else content
    return asyncio.run(load_policy(reader({FILE: content, **(files or {})})))
