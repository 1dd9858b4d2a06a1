from flask import Blueprint

blueprint = Blueprint("steward", __name__)
