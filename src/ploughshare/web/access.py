from flask import Flask


def guard(app: Flask, owner_key: str | None) -> None: ...
