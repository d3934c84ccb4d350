"""A simulated participant who does the same in every condition, so that like screens come out alike."""

from webexp.ethics.scratch import Scratch
from webexp.participation.participant import Run, change, find_run
from webexp.participation.steps import Page
from webexp.study.questions.declaration import Question, Value
from webexp.study.questions.typed import as_typed


def recruiter_id(number: int) -> str:
    return f"{number:024x}"


class Walker:
    def __init__(self, scratch: Scratch, number: int) -> None:
        link = scratch.link(recruiter_id(number))
        self._scratch = scratch
        self.path = scratch.post("/consent", params=link, data={"agree": "yes"}).headers["Location"]
        scratch.database.write(change, self.run.row.id, luck="the same for all")

    @property
    def run(self) -> Run:
        with self._scratch.database.snapshot() as connection:
            return find_run(connection, self.path.rpartition("/")[2], lock=False)

    def read(self) -> str:
        return self._scratch.get(self.path).text

    def post(self, route: str, form: dict[str, str]) -> None:
        self._scratch.post(f"{self.path}/{route}", data=form)

    def answer_up_to(self, last: int) -> None:
        """Two of every three choices are the better one."""
        run = self.run
        self._scratch.post(f"{self.path}/start", json={})
        for trial in map(run.trial, range(run.answered + 1, last + 1)):
            timed, mark = {"trial": trial.number, "rt_ms": 90}, trial.triplet.strong
            if trial.block.measure_intent:
                self._scratch.post(f"{self.path}/intents", json=timed | {"intent": mark})
            worse, better = sorted(trial.choices, key=lambda word: trial.outcome(word, mark).correct)
            choice = better if trial.number % 3 else worse
            self._scratch.post(f"{self.path}/answers", json=timed | {"choice": choice})

    def form(self, *, right: bool = True) -> dict[str, str]:
        """For the questions that are due."""
        run = self.run
        answers = {one.name: _an_answer(one, right) for one in run.questions}
        return {name: as_typed(answer, run.design.say.decimal_sign) for name, answer in answers.items()}

    def answer_questions(self, *, right: bool = True) -> None:
        """Those of the study's own that are due, if any."""
        run = self.run
        if run.page in (Page.BEFORE, Page.AFTER):
            self.post(f"questions?page={run.page}-{run.attempt}", self.form(right=right))

    def go_to_the_demographics(self) -> None:
        self.answer_questions()
        self.answer_up_to(self.run.design.trials)
        self.post("strategy", {"strategy_text": ""})
        self.answer_questions()


def _an_answer(question: Question, right: bool) -> Value:
    numbers = (*question.right_answers, 100, *question.limits.values(), 0)
    possible: list[Value] = [*question.choices] or [*question.right_answers, "?"]
    if question.kind == "number":
        possible = [number for number in numbers if question.admits(float(number))]
    return next((one for one in possible if question.is_right(one) == right), possible[0])
