from flask import Blueprint

blueprint = Blueprint("balance_lab", __name__)
