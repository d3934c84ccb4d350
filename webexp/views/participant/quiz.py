"""The JSON routes that the quiz page calls."""

from flask import Blueprint, jsonify, request
from flask.typing import ResponseReturnValue
from pydantic import ValidationError

from webexp.participation import trials
from webexp.views import database

blueprint = Blueprint("quiz", __name__, url_prefix="/p/<token>")


@blueprint.post("/start")
def start(token: str) -> ResponseReturnValue:
    shown = trials.Start.model_validate_json(request.get_data() or "{}").shown
    return jsonify(database().write(trials.start, token, shown))


@blueprint.post("/shown")
def shown(token: str) -> ResponseReturnValue:
    showing = trials.Response.model_validate_json(request.get_data())
    database().write(trials.record_showing, token, showing)
    return "", 204


@blueprint.post("/answers")
def answers(token: str) -> ResponseReturnValue:
    answer = trials.Answer.model_validate_json(request.get_data())
    return database().write_together(trials.record_answers, (token, answer))


@blueprint.post("/intents")
def intents(token: str) -> ResponseReturnValue:
    intent = trials.Intent.model_validate_json(request.get_data())
    database().write(trials.record_intent, token, intent)
    return {"trial": intent.trial, "intent": intent.intent}


@blueprint.errorhandler(trials.OutOfStep)
def out_of_step(problem: trials.OutOfStep) -> ResponseReturnValue:
    return jsonify(problem.current), 409


@blueprint.errorhandler(trials.Impossible)
def impossible(problem: trials.Impossible) -> ResponseReturnValue:
    return {"error": str(problem)}, 400


@blueprint.errorhandler(ValidationError)
def malformed(problem: ValidationError) -> ResponseReturnValue:
    causes = (": ".join([*map(str, error["loc"]), error["msg"]]) for error in problem.errors())
    return {"error": "; ".join(causes)}, 400
