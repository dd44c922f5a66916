"""Turning the Tags column on and off in a list view's settings, leaving the other columns as they are."""

import ast
import json
import os
import subprocess

COLUMN = "SmartTag::tags"
_VISIBLE = "default-visible-columns"
_KEYS = (_VISIBLE, "default-column-order")
_TIME_LIMIT_SECONDS = 30


def is_shown(schema: str) -> bool:
    return COLUMN in _columns(schema, _VISIBLE)


def show(schema: str) -> None:
    for key in _KEYS:
        columns = _columns(schema, key)
        if columns and COLUMN not in columns:
            _store(schema, key, [columns[0], COLUMN, *columns[1:]])


def hide(schema: str) -> None:
    for key in _KEYS:
        columns = _columns(schema, key)
        if COLUMN in columns:
            _store(schema, key, [column for column in columns if column != COLUMN])


def _columns(schema: str, key: str, **environment: str) -> list[str]:
    """Empty if the setting cannot be read."""
    printed = _gsettings("get", schema, key, **environment)
    return list(ast.literal_eval(printed)) if printed.startswith("[") else []


def _store(schema: str, key: str, columns: list[str]) -> None:
    if columns == _columns(schema, key, GSETTINGS_BACKEND="memory"):
        _gsettings("reset", schema, key)
    else:
        _gsettings("set", schema, key, json.dumps(columns, ensure_ascii=False))


def _gsettings(*arguments: str, **environment: str) -> str:
    """Its exit status is no guide: without a desktop session it stores nothing and still succeeds."""
    try:
        return subprocess.run(
            ["gsettings", *arguments],
            env=os.environ | environment,
            capture_output=True,
            encoding="utf-8",
            timeout=_TIME_LIMIT_SECONDS,
        ).stdout
    except (FileNotFoundError, subprocess.TimeoutExpired):
        return ""
