"""The least that a server could do: bare Flask on gevent, and one durable INSERT per answer."""

from flask import Flask, request
from sqlalchemy import Column, Float, Integer, MetaData, Table, Text, create_engine, event, insert

engine = create_engine("sqlite:///baseline.db")
answers = Table(
    "answers",
    MetaData(),
    Column("participant", Text, primary_key=True),
    Column("trial", Integer, primary_key=True),
    Column("choice", Text),
    Column("rt_ms", Float),
)
statement = insert(answers)
app = Flask(__name__)


@event.listens_for(engine, "connect")
def durable(connection, _record):
    connection.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL")


@app.post("/<participant>")
def answer(participant):
    with engine.begin() as connection:
        connection.execute(statement, {"participant": participant, **request.json})
    return {"correct": True}


answers.create(engine)
