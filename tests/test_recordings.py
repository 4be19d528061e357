"""`--record`: a recording replays to exactly the game that was played."""

import random
import shutil
from pathlib import Path

import pytest
from support import SMALL_MAZE, VAULT, facts

import adventure
from adventure.session.keepsakes import Keepsakes
from adventure.session.recording import Recording
from adventure.session.scripts import Script
from adventure.session.session import Session
from adventure.shell.terminal import play_at_terminal

LOSS = ["s", "s", "s", "n", "w", "drop cloak", "e", "s", "read message"]


class Player:
    """Stands in for the console. `lines` may look at the game, and ends the sitting by running out."""

    def __init__(self, session, lines, resume):
        self.session, self.lines, self.resume = session, iter(lines), resume
        self.shown, self.told, self.last = [], [], None

    def show(self):
        game = self.session.game
        self.shown.append(game.narrator.text(game.play.events))

    def tell(self, note):
        self.told.append(note)

    def ask(self, question):
        self.told.append(question)
        return "y" if self.resume else "n"

    def read(self):
        game = self.session.game
        self.last = facts(game), len(game.history), game.status
        for line in self.lines:
            return line(game) if callable(line) else line
        raise EOFError

    def take_over(self):
        pass


def sit(name, lines, record=None, resume=True, seed=None, fresh_seed=5):
    session = Session(adventure.Game(adventure.load(name), fresh_seed if seed is None else seed), True, seed)
    player, recording = Player(session, lines, resume), record and Recording(record)
    play_at_terminal(Keepsakes(session), player, recording)
    if recording:
        recording.close()
    return player


def random_line(chance):
    def command(game):
        others = ["undo", "undo", "score", "look", "save", "restore", "restart", "saves", "g", "go back", "take", "it"]
        others += ["2n", "wait 3", "undo 2", "follow biscuit", "full score", "exa me", "yes", "2"]
        return chance.choice((game.actions() if chance.random() < 0.7 else []) or [*others, "restore autosave"])

    return lambda game: ". ".join(command(game) for _ in range(chance.choice([1, 1, 1, 2, 3])))


@pytest.mark.parametrize("seed", range(40))
def test_random_terminal_games_replay_from_their_recordings(write, tmp_path, seed):
    chance = random.Random(seed)
    risky = write(VAULT + "  - {when: every turn, if: {chance: 15}, do: {lose: The cook wakes.}}")
    name = chance.choice(["cloak", "house", "larder", risky, risky])
    for sitting in range(4):
        lines = [random_line(chance)] * chance.randrange(1, 30)
        player = sit(name, lines, "game.txt", resume=chance.random() < 0.9, fresh_seed=seed + sitting)
    shutil.rmtree(tmp_path / "data")

    replay = Session(adventure.Game(adventure.load(name)))
    script = Script(replay, print).play(Path("game.txt").read_text().splitlines())
    replies = [replay.game.narrator.text(replay.game.play.events) for line, _ in script if line not in (None, "quit")]
    replay.resume()
    assert (facts(replay.game), len(replay.game.history), replay.game.status) == player.last
    assert replies[-len(lines) :] == player.shown[-len(lines) - 1 : -1]
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("seed", range(15))
def test_a_random_game_resumes_with_its_whole_past(write, seed):
    chance = random.Random(seed)
    name = chance.choice(["cloak", "house", "larder", "observatory"])
    first = sit(name, [*[random_line(chance)] * 40, "restart", "wait"])
    second = sit(name, [], fresh_seed=99)
    games = [player.session.game for player in (first, second)]
    while games[0].undo():
        assert games[1].undo()
        assert facts(games[0])[0] == facts(games[1])[0]


def test_a_lost_game_is_offered_again_to_undo():
    sit("cloak", LOSS)
    player = sit("cloak", ["undo"])
    assert player.told[0].endswith("after 8 turns, lost), to undo the loss? [Y/n] ")
    assert player.shown[1].startswith("Undone: back to turn 7.")


def test_a_resumed_recording_grades_as_one_game(cli):
    sit("cloak", ["w", "save", "e", "s", "restore"], "Ada.txt")
    sit("cloak", ["hang cloak on hook", "e"], "Ada.txt")
    sit("cloak", ["s", "read message", "score"], "Ada.txt")
    (grade,) = cli("grade", "cloak", "Ada.txt", "--json").objects
    assert grade["outcome"] == "won"
    assert grade["turns"] == 5
    assert grade["score"] == 2
    assert grade["first_failure"] == ""


def test_a_recording_cannot_borrow_another_games_progress(cli):
    sit("cloak", ["w", "hang cloak on hook", "e", "s"])
    assert "cannot be graded" in sit("cloak", ["read message"], "Ada.txt").told[1]
    (grade,) = cli("grade", "cloak", "Ada.txt", "--json").objects
    assert grade["outcome"] != "won"
    assert "restores a save that was not made in this recording" in grade["note"]


def test_an_interrupted_line_is_recorded_as_far_as_it_got(cli, monkeypatch):
    def interrupt(game):
        raise KeyboardInterrupt

    monkeypatch.setattr(adventure.Game, "_hint", interrupt)
    sit("cloak", ["w. hint. e"], "game.txt")
    assert cli("cloak", "--json", stdin=Path("game.txt").read_text()).objects[-1]["room"] == "cloakroom"


@pytest.mark.parametrize(
    ("name", "options", "script"),
    [
        ("house", ["--seed", 7], "dirty\ndirty\nw\nnonsense\nundo\nn\nclean\nrestart\nclean\nlook"),
        ("rat", ["--seed", 7], "w\nundo\nn\nrestart\nlook"),
        ("cloak", [], "w. save. e\nundo\nsaves\nrestore nothing. s\nrestore\nundo"),
        ("cloak", [], "\n".join([*LOSS, "score", "undo"])),
        ("maze.txt", ["--row", 3, "--column", 2], "r\nrestart\nf"),
    ],
)
def test_a_piped_game_replays_answer_for_answer(cli, write, name, options, script):
    write(SMALL_MAZE, "maze.txt")
    first = cli(name, "--json", *options, "--record", "game.txt", stdin=script).objects
    assert len(first) == 2 + script.count("\n")
    assert cli(name, "--json", stdin=Path("game.txt").read_text()).objects[-len(first) :] == first


def test_a_recording_with_a_version_1_save_replays(cli):
    save = (Path(__file__).parent / "saves/v1-cloak.json").read_text()
    turns = cli("cloak", "--json", stdin=f"#! seed 0\n# restore\n#! restore {save}\nundo").objects
    assert [turn["stats"]["turns"] for turn in turns] == [0, 3, 0]


def test_recording_again_keeps_the_earlier_one(cli, write):
    for script in ("w", "s", "quit"):
        result = cli("cloak", "--record", "game.txt", stdin=script)
    assert result.err == "The earlier recording in game.txt is kept as game.2.txt.\n"
    assert [Path(f"game.{number}.txt").read_text().split()[-1] for number in (1, 2)] == ["w", "s"]
    assert cli("--record", write("precious", "notes.txt")).code == 2
    assert Path("notes.txt").read_text() == "precious"
    assert cli("--record", "notes.txt", "--force").code == 0


def test_the_seed_is_never_overridden_in_silence(cli, write):
    assert "in place of --seed 3" in cli("house", "--seed", 3, stdin="#! seed 4\nsave").err
    assert cli("house", "--seed", 4, stdin="#! seed 4").err == ""
    assert "The seed is now 4, in place of --seed 3." in cli("house", "--seed", 3, stdin="restore").out
    assert "in place of --seed 3" in cli("test", "house", write("#! seed 4\nHall", "t.txt"), "--seed", 3).err
    sit("house", ["e"])
    player = sit("house", [], seed=3)
    assert player.told[0] == "--seed 3 starts a new game: your last game has the seed 5."
    assert player.session.game.seed == 3
