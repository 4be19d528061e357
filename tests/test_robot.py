import pytest
from support import SMALL_MAZE, WALL_BITS


@pytest.fixture
def robot(cli, write):
    return lambda program, *flags, maze=WALL_BITS: cli(
        "robot", write(maze, "maze.txt"), write(program, "p.txt"), *flags
    )


def test_the_trace_and_the_totals(robot):
    assert robot("tad\nava 5\ntag\nava 0\nfin\n") == (
        0,
        "0 : ( 0, 0 ) East\n1 : ( 1, 0 ) East\n2 : ( 1, 0 ) North\n3 : ( 1, 0 ) North\n4 : ( 1, 0 ) North\n"
        "Number of instructions executed: 5\nNumber of movements: 3\nNumber of collisions: 1\n",
        "",
    )


@pytest.mark.parametrize(
    ("before", "jump", "taken"),
    [
        ("", "s", True),
        ("", "sma", True),
        ("tad", "sma", False),
        ("mou 6", "sez 9", True),
        ("mou 6", "sez 2", False),
        ("mou 6\nmet 4", "sez 2", True),
        ("mou 6\ntad\nava 1", "sez 15", True),
        ("mou 6", "sou 9", True),
        ("mou 6", "sou 8", False),
        ("tag", "sdi w", True),
        ("tag", "sdi o", True),
        ("tag", "sdi e", False),
    ],
)
def test_jumps(robot, before, jump, taken):
    result = robot(f"{before}\n{jump} yes\nfin\nyes: fin\n")
    assert result.out.splitlines()[-4].startswith(f"{len(before.splitlines()) + 1 + taken} :")
    assert result.out.endswith("collisions: 0\n")


def test_labels_comments_case_and_windows_files(robot):
    fancy = "\ufeff; turn round\r\n\r\nLoop:\r\n  TAD  # right \r\n  SDI S Done\r\n  s LOOP\r\ndone: FIN".encode()
    assert robot(fancy) == robot("tad\nsdi s 3\ns 0\nfin")


def test_every_faulty_line_is_named_before_anything_runs(robot):
    result = robot("tad\nava 16\ntda\ns 9\nsma nowhere\nsdi x 0\nfin 1\n")
    assert result.code == 2
    assert result.out == ""
    assert [line.split(":")[1] for line in result.err.splitlines()] == ["2", "3", "4", "5", "6", "7"]


def test_running_off_the_end_and_running_for_ever(robot):
    result = robot("tad\n")
    assert result.code == 2
    assert "p.txt:1: error: the program ran off its end" in result.err
    result = robot("s 0", "--quiet", "--max-steps", 50_001)
    assert result.code == 3
    assert result.out.splitlines()[0] == "Number of instructions executed: 50001"
    assert robot("tad\nfin", "--max-steps", 2).code == 0


def test_it_runs_on_a_drawn_maze_facing_as_the_player_does(robot):
    assert robot("ava 3\nfin", maze=SMALL_MAZE).out.startswith("0 : ( 2, 1 ) East\n")
    assert "outside the maze" in robot("fin", "--column", 3).err


def test_the_four_questions(cli, write):
    result = cli("robot", stdin=f"{write(WALL_BITS, 'maze.txt')}\r\n{write('fin', 'p.txt')}\r\n2\r\n1")
    assert result.out.splitlines()[3:5] == ["Enter turtle's starting row:", "0 : ( 2, 1 ) North"]
    assert cli("robot", stdin="maze.txt\n").code == 2


def test_the_bundled_programs_do_what_they_say(cli):
    def cells(program):
        result = cli("robot", "robot", program)
        assert result.code == 0
        return [line.split("(")[1].split(")")[0].strip() for line in result.out.splitlines()[:-3]]

    assert cells("wall-follower")[-1] == "6, 4"
    assert len(set(cells("explorer"))) == 35
    assert cells("explorer")[-1] == "0, 0"
    assert len(cells("square")) == 16
