from flask import Blueprint

blueprint = Blueprint("muster_lab", __name__)
