import json
from pathlib import Path

import pytest

from points24.grading import hand_files
from points24.grading.hand_files import read_hand_file
from points24.rules.phrase import Problem
from points24.texts.wording import Texts


@pytest.fixture
def read(tmp_path):
    def read_file(content):
        (path := tmp_path / "hands").write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_hand_file(path)

    return read_file


@pytest.mark.parametrize(
    "content",
    [
        "4 5 6 10\n3 3 8 8",
        "# 2 hands, 1 2 3 4\n4,5,6,T  # easy\n\n#hard\n[3, 3, 8, 8]\n",
        '"4";"5";"6";"10"\r\n;;;\r\n3;3;8;8\r\n',
        "4\t5\t6\t10\n3\t3\t8\t8\n".encode("utf-16"),
        "题目\n4，5，6，10\n3、3、8、8\n".encode("gbk"),
        "Rank,Puzzles,AMT (s),Solved rate\n1,4 5 6 10,4.4,99.20%\n2,3 3 8 8,60,20%\n",
        "24 point puzzles, 2026\n\nrank;PUZZLES;time\n1;4 5 6 10;4,4\n2;3 3 8 8;60\n",
        '#,numbers,solution\n1,"[4, 5, 6, 10]",(10-4)*5-6\n2,"[3, 3, 8, 8]",8/(3-8/3)\n',
        "level\twhat\tnote\neasy\t4 5 6 10\tfine\nhard\t3 3 8 8\tfractions\n",
        "Rank,card1,card2,card3,card4,seconds\n1,4,5,6,10,9\n2,3.0,3.0,8.0,8.0,60\n",
        "id,A,B,C,D\n1,4,5,6,10\nid,A,B,C,D\n2,3,3,8,8\n",
        "card1,card2,card3,card4,rate\n4.0,5.0,6.0,10.0,0.25\n3.0,3.0,8.0,8.0,0.5\n",
        "a,b,c,d,target\n4E+00,5E+00,6E+00,1E+01,2.4E+01\n3.00E+00,3.00E+00,8.00E+00,8.00E+00,2.40E+01\n",
        "4.000000000000000000e+00 5.0e+00 6.0e+00 1.0e+01\n3.0 3.0 8.0 8.0\n",
        "a;b;c;d\n4,0;5,0;6,0;1,00E+01\n3,00;3,00;8,00;8,00\n",
        '{"target": 24.0, "hands": [[4.0, 5.0, 6.0, 1e1], [3.0, 3.0, 8.0, 8.0]]}',
        "first,second,third,fourth\n4,5,6,10\n3,3,8,8\n",
        "Rank,Puzzles,,,\n1,4,5,6,10\n2,3,3,8,8\n",
        "Rank,w,x,y,z,Solved rate\n1,4,5,6,10,99%\n2,3,3,8,8,20%\n",
        '{"input": "4 5 6 10", "target": "24"}\n\n{"id": 2, "nums": [3, 3, 8, 8]}\n',
        "[4, 5, 6, 10]\n[3, 3, 8, 8]\n",
        "[[4, 5, 6, 10],\n [3, 3, 8, 8]]",
        '{"examples": [{"Input": "4 5 6 10"}, {"Input": "3 3 8 8"}]}',
        '["4 5 6 10", "3 3 8 8"]',
        '```json\n// two hands\n{"input": "4 5 6 10"}\n{"input": "3 3 8 8"}\n```\n',
        "0,1,2,3\n4,5,6,10\n3,3,8,8\n",
        "0,4,5,6,10\n1,3,3,8,8\n",
        "1\t4\t5\t6\t10\n2\t3\t3\t8\t8\n",
        ",0,1,2,3\n,a,b,c,d\n0,4,5,6,10\n1,3,3,8,8\n",
        "Unnamed: 0,0,1,2,3\n0,4,5,6,10\n1,3,3,8,8\n",
        "24点\n4 5 6 10\n3 3 8 8\n",
        "2026-12-25\n4 5 6 10\n3 3 8 8\n",
        '{"0": {"cards": [4, 5, 6, 10]}, "1": {"cards": [3, 3, 8, 8]}}',
        '[{"0": 4, "1": 5, "2": 6, "3": 10}, {"0": 3, "1": 3, "2": 8, "3": 8}]',
        "1. 4 5 6 10\n2) 3 3 8 8 a hard one\n",
        "Class 3B, 2026-12-25\n4S 5H 6d 10C\n♠3 ♥️3 方块8 梅花8\n",
        "c1,c2,c3,c4\n4♠,5♥,6♦,T♣\n3♠,3♥,8♦,8♣\n",
        "4 5 6 10: (10-4)*5-6 = 24\n3 3 8 8 -> 8/(3-8/3)\n",
        "1,4 5 6 10,(10-4)*5-6\n2,3 3 8 8,8/(3-8/3)\n",
        "4,5,6,10,(10-4)*5-6\n3,3,8,8,8/(3-8/3)\n",
        "Make 24 from 4, 5, 6 and 10.\n用3、3、8、8算24点\n",
        'cards,"a long\nnote"\n"4 5\n6 10","one\n\n# 1 2 3 4\n1 2 3 4"\n3 3 8 8,5" wide\n',
        '{"input": "4 5 6 10", "target": "(10-4)*5-6"}\n{"a": 3, "b": 3, "c": 8, "d": 8, "id": 7}\n',
        '[[4, 5, 6, 10], "(10-4)*5-6"]\n[[3, 3, 8, 8], 24]\n',
        '{"4 5 6 10": "(10-4)*5-6", "3 3 8 8": null}',
        '{"data": {"train": [{"x": {"cards": [4, 5, 6, 10]}}], "test": [{"x": {"cards": ["3", "3", "8", "8"]}}]}}',
    ],
)
def test_sets_as_they_are_published(read, content):
    assert read(content) == [(4, 5, 6, 10), (3, 3, 8, 8)]


@pytest.mark.parametrize(
    ("content", "place"),
    [
        ("1,2,3,4\n#N/A,1,4,6\n", "line 2"),
        ("#N/A,1,4,6\n1,2,3,4\n", "line 1"),
        ("#REF!;1;4;6\n1;2;3;4\n", "line 1"),
        ("1,2,3,4\n#N/A\n", "line 2"),
        ("1 2 x 4\n1 2 3 4\n", "line 1"),
        ("x y 3 4\n1 2 3 4\n", "line 1"),
        ("1 2 3 4\ntotal\n", "line 2"),
        ("Rank,Puzzles\n1,oops\n2,1 2 3 4\n", "line 2"),
        ("Rank,Puzzles\n1,1 2 3 4\n2,\n", "line 3"),
        ("Rank,Puzzles\n1,1 2 3 4\n2,1 2 3 101\n", "line 3"),
        ("v,w,x,y,z\n1,4,5,6,10\n", "line 2"),
        ("Rank,x,y,z\n1,4,5,6\n", "line 2"),
        ('{"input": "1 2 3 4"}\n{"input": "1 2"}\n', "line 2"),
        ('{"input": "1 2 3 4"}\n{"input": \n', "line 2"),
        ("[[1, 2, 3, 4], [1, 2, null, 4]]", "item 2"),
        ("Puzzles\n", "no hands: no line has"),
        ("a,b,c,d\n3.5,3.0,8.0,8.0\n", "line 2"),
        ("1 2 3 4 took 30 s\n3 3 8 8\n", "line 1"),
        ("1 2 3 ? is smudged\n3 3 8 8\n", "line 1"),
        ("1 1 2 3 10\n3 3 8 8 24\n", "row number or a target"),
        ("1-2-3-4\n3 3 8 8\n", "line 1"),
        ("AJQK\n3 3 8 8\n", "line 1"),
        ("Week 3, for 7 to 9 year olds\n3 3 8 8\n", "a title with #"),
        ("nums,target\n1 1 2 3,\n44 19 35,98\n", "empty target"),
        ("c1,c2,c3,c4\n1,2,3,\n", "may be missing"),
        (",0,1,2,3\n0,1,2,3,\n1,3,3,8,\n", "line 2"),
        (",0,1,2\n0,1,2,3\n1,3,3,8\n", "line 2"),
        ("c1,c2,c3,c4,target\n1,,2,3,10\n", "not one hand"),
        ("1 1 2 3,10\n", "may be a target"),
        ('{"nums": [1, 2, 3, 4], "target": 2.5}', "not a whole number"),
        ('{"nums": [1, 2, 3, 4], "target": -10}', "not a whole number"),
        ('{"nums": [1, 2, 3, 4], "target": 10001}', "not a whole number"),
        ('{"question": "Make 10", "nums": [1, 2, 3, 4], "target": 24}', "two different targets"),
        ('[[[1, 1, 2, 3], "(1+1+3)*2"], [[1, 2, 3, 4], "1+2+3+4"]]', "do not make 24"),
    ],
)
def test_a_row_that_cannot_be_read_is_named(read, content, place):
    with pytest.raises(Problem) as problem:
        read(content)
    assert place in Texts("en").of(problem.value)


@pytest.mark.parametrize(
    "content",
    [
        "nums,Target\n[1,1,2,3],10\n[44,19,35],98.0\n",
        "goal;n1;n2;n3;n4\n10;1;1;2;3\n98;44;19;35;\n",
        "目标,数字\n10,1 1 2 3\n98,44 19 35\n",
        "1 1 2 3 = 10\n44 19 35 -> 98\n",
        "Make 10\n1 1 2 3\n44, 19, 35, target 98\n",
        '{"question": "Make 10 using 1, 1, 2, 3."}\n{"nums": [44, 19, 35], "answer": 98}\n',
        '{"x": {"ground_truth": {"target": 10, "numbers": [1, 1, 2, 3]}}}\n[[44, 19, 35], 98]\n',
        '{"nums": [[1, 1, 2, 3], [44, 19, 35]], "target": [10, 98]}',
        '{"nums": {"0": [1, 1, 2, 3], "1": [44, 19, 35]}, "target": {"0": 10, "1": 98}}',
        '{"columns": ["nums", "tgt"], "index": [0, 1], "data": [[[1, 1, 2, 3], 10], [[44, 19, 35], 98]]}',
    ],
)
def test_a_row_has_its_own_target(read, content):
    assert [(hand, hand.target) for hand in read(content)] == [((1, 1, 2, 3), 10), ((44, 19, 35), 98)]


def test_one_target_for_a_whole_document(read):
    assert [hand.target for hand in read('{"target": 10, "hands": [[1, 1, 2, 3], [1, 2, 3, 4, 5, 6]]}')] == [10, 10]


def test_files_in_the_shapes_that_people_export():
    found = {path.name: str(read_hand_file(path)) for path in Path(__file__).with_name("hand_files").iterdir()}
    usual = ["from_pandas.csv", "from_r.csv", "line_break.csv", "remark.txt", "table.md"]
    assert found == dict.fromkeys(usual, "[(1, 2, 3, 4), (3, 3, 8, 8)]") | {
        "nested.jsonl": "[(4, 3, 9, 8)]",
        "own_targets.jsonl": "[(1, 1, 2, 3) = 10, (44, 19, 35) = 98, (20, 20, 2, 15)]",
        "suits.txt": "[(1, 11, 12, 13), (3, 3, 8, 8)]",
        "with_answers.json": "[(1, 1, 1, 8), (1, 1, 2, 6)]",
    }


@pytest.mark.parametrize("answer, target", [(0, 24), (1, 24), (2, 2)])
def test_an_answer_of_0_or_1_says_only_whether_it_can_be_solved(tmp_path, answer, target):
    (path := tmp_path / "hands.csv").write_text(f"cards,answer\n1 2 3 4,{answer}\n")
    assert [puzzle.target for puzzle in read_hand_file(path)] == [target]


def numbered(row):
    return [1, 2, row // 100 + 1, row % 100 + 1]


@pytest.mark.parametrize(
    "content",
    [
        "".join(f"{numbered(row)}\r\n\r\n" for row in range(9000)),
        "".join(f'id;cards\n{row};"{numbered(row)}"\n' for row in range(9000)),
        "".join(json.dumps({"nums": numbered(row)}) + "\n" for row in range(9000)),
        json.dumps([numbered(row) for row in range(9000)], indent=1),
        json.dumps({"rows": [{"cards": numbered(row)} for row in range(9000)]}),
    ],
    ids=["lines", "a header that repeats", "JSON lines", "a list", "an object"],
)
def test_only_the_rows_that_are_asked_for_are_read(tmp_path, monkeypatch, content):
    (path := tmp_path / "hands").write_bytes(content.encode())
    rows_read, read_row = [], hand_files.read_row
    monkeypatch.setattr(hand_files, "read_row", lambda *row: rows_read.append(row) or read_row(*row))
    assert read_hand_file(path, 8001, 8002) == [(1, 2, 81, 1), (1, 2, 81, 2)]
    assert len(rows_read) == hand_files.FIRST_ROWS + 2
    assert hand_files.count_rows(path) == 9000


def test_a_list_that_is_cut_short_is_refused_where_it_breaks(read):
    with pytest.raises(Problem) as problem:
        read("[\n" + "[1, 2, 3, 4],\n" * 200 + "[1, 2")
    assert "line 202: this is not valid JSON" in Texts("en").of(problem.value)


HANDS = [(row % 13 + 1, row // 13 + 1, 3, 8) for row in range(50)]


def by_column(columns, labels=range(50)):
    """Write these columns as pandas's plain to_json() does."""
    return json.dumps({name: dict(zip(map(str, labels), cells, strict=False)) for name, cells in columns.items()})


def spelt(hands):
    return [" ".join(map(str, hand)) for hand in hands]


@pytest.mark.parametrize("count", [1, 2, 4, 50])
@pytest.mark.parametrize(
    "columns",
    [
        lambda hands: dict(zip("abcd", zip(*hands, strict=True), strict=True)),
        lambda hands: {"cards": hands, "id": range(len(hands))},
        lambda hands: {"puzzle": spelt(hands), "sorted": spelt(map(sorted, hands))},
        lambda hands: {"0": spelt(hands), "1": ["easy"] * len(hands)},
    ],
    ids=["a card in each", "lists", "two of hands", "numbered"],
)
def test_a_table_by_column(read, columns, count):
    assert read(by_column(columns(HANDS[:count]))) == HANDS[:count]
    assert read(f'{{"data": {by_column(columns(HANDS[:count]))}}}') == HANDS[:count]


@pytest.mark.parametrize("count", [2, 3, 4, 5, 7, 50])
def test_a_table_with_no_names_is_read_only_if_it_can_be_read_one_way_round(read, count):
    forms = [by_column(dict(enumerate(parts))) for parts in (zip(*HANDS[:count], strict=True), HANDS[:count])]
    for form in forms:
        if 3 <= count <= 6:
            with pytest.raises(Problem) as problem:
                read(form)
            assert "can be read by row or by column" in Texts("en").of(problem.value)
        else:
            assert read(form) == HANDS[:count]


@pytest.mark.parametrize(
    "content",
    [
        "name,a,b,c,d\nx,4,5,6,10\ny,3,3,8,8\nTotal,7,8,14,18\n",
        "4 5 6 10\n3 3 8 8\n合计：7 8 14 18\n",
        by_column({"a": [4, 3, 7], "b": [5, 3, 8], "c": [6, 8, 14], "d": [10, 8, 18]}, labels=["0", "1", "Total"]),
        '{"a": [4, 3], "b": [5, 3], "c": [6, 8], "d": [10, 8]}',
        '[{"a": 4, "b": 5, "c": 6, "d": 10}, {"a": 3, "b": 3, "c": 8, "d": 8}]',
        '{"easy": {"cards": [4, 5, 6, 10]}, "hard": {"cards": [3, 3, 8, 8]}}',
        "4\u00a05\u00a06\u00a010\n3\u202f3\u202f8\u202f8\n",
        '[{"cards":\u00a0"4\u00a05\u00a06\u00a010"}, {"cards": "3 3 8 8"}]',
        '{"cards": "4\\u00a05\\u00a06\\u00a010"}\n{"cards": "3 3 8 8"}',
        '{"cards": "4 5 6 10", "note": "a\u2028b ＂c"}\n{"cards": "3 3 8 8", "note": "＼"}\n',
        "cards,note\n4 5 6 10,a\u2028b\n3 3 8 8,＂c\n",
        "［｛＂cards＂：＂4 5 6 10＂｝，｛＂cards＂：＂3 3 8 8＂｝］",
        '{"input": "4 5 6 10", "target": "(10-4)*5-6"}\n{"input": "3 3 8 8", "target": null}\n',
        "a;b;c;d;target\n4.000;5.000;6.000;10.000;24.000\n3;3;8;8;24.000\n",
    ],
)
def test_totals_and_stray_signs_change_nothing(read, content):
    found = read(content)
    assert (found, [hand.target for hand in found]) == ([(4, 5, 6, 10), (3, 3, 8, 8)], [24, 24])


@pytest.mark.parametrize(
    "content, cause",
    [
        ("a;b;c;d;target\n25;50;75;100;1.000\n", "may mark thousands"),
        ("cards\ttarget\n25 50 75 100\t10.000\n", "may mark thousands"),
        ("25 50 75 100 = 1.000\n", "line 1"),
        ("[[1, 2, 3, 4, 24], [3, 3, 8, 8, 24]]", "a row number or a target"),
        ('{"nums": [1, 2, 3, 4], "target": null}', "may or may not mean 24"),
        ("cards,target\n1 2 3 4,\n", "may or may not mean 24"),
        ('[{"id": "x", "cards": [1, 2, 3, 4]}, {"id": "Total", "cards": [9, 9, 9, 9]}]', "seems to be a total"),
    ],
)
def test_what_is_ambiguous_is_refused_with_the_cause(read, content, cause):
    with pytest.raises(Problem) as problem:
        read(content)
    assert cause in Texts("en").of(problem.value)
