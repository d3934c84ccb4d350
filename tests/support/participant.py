"""Takes the study over HTTP. The answer key comes from the word list, not from the server."""

from stimuli.word_list import PUBLISHED
from tests.support.lab import read_csv

WEAK = {row["cue"]: row["weak"] for row in read_csv(PUBLISHED)}
ELIGIBLE = {
    "age": "34",
    "gender": "female",
    "country": "US",
    "first_language": "English",
    "politics": "independent",
}


def word_for(prompt, right):
    return next(word for word in prompt["choices"] if (word == WEAK[prompt["cue"]]) == right)


class Participant:
    def __init__(self, client, name, parameter="participant", page=None):
        self.client, self.link, self.prompt = client, f"/?{parameter}={name}", None
        if page is None:
            response = client.post("/consent", params={parameter: name}, data={"agree": "yes"})
            assert response.status_code == 303, response.text
            page = response.headers["Location"]
        self.page = page

    def read(self):
        return self.client.get(self.page).text

    def send(self, route, **message):
        return self.client.post(f"{self.page}/{route}", json=message)

    def submit(self, route, **fields):
        return self.client.post(f"{self.page}/{route}", data=fields)

    def start(self):
        self.prompt = self.send("start").json()
        return self.prompt

    def message(self, right=True, **details):
        prompt = self.prompt or self.start()
        return {
            "trial": prompt["trial"],
            "choice": word_for(prompt, right),
            "rt_ms": 1500.5,
            "reveal_ms": 600,
        } | details

    def answer(self, count=1, right=True, **details):
        for _ in range(count):
            self.prompt = (
                self.send("answers", **self.message(right, **details)).raise_for_status().json()["next"]
            )
        return self

    def answer_all(self, **details):
        prompt = self.prompt or self.start()
        return self.answer(prompt["total"] - prompt["trial"] + 1, **details)

    def finish(self, text="I went against my gut", **demographics):
        """Answers whatever is left correctly, then fills in both forms."""
        if self.prompt or self.start():
            self.answer_all()
        assert self.submit("strategy", strategy_text=text).status_code == 303
        assert self.submit("demographics", **ELIGIBLE | demographics).status_code == 303
        return self
