import pytest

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
        "first,second,third,fourth\n4,5,6,10\n3,3,8,8\n",
        "Rank,Puzzles,,,\n1,4,5,6,10\n2,3,3,8,8\n",
        "Rank,w,x,y,z,Solved rate\n1,4,5,6,10,99%\n2,3,3,8,8,20%\n",
        '{"input": "4 5 6 10", "target": "24"}\n\n{"id": 2, "nums": [3, 3, 8, 8]}\n',
        "[4, 5, 6, 10]\n[3, 3, 8, 8]\n",
        "[[4, 5, 6, 10],\n [3, 3, 8, 8]]",
        '{"examples": [{"Input": "4 5 6 10"}, {"Input": "3 3 8 8"}]}',
        '["4 5 6 10", "3 3 8 8"]',
        '```json\n// two hands\n{"input": "4 5 6 10"}\n{"input": "3 3 8 8"}\n```\n',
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
        ("Rank,Puzzles\n1,1 2 3 4\n2,1 2 3 14\n", "line 3"),
        ("v,w,x,y,z\n1,4,5,6,10\n", "line 2"),
        ("Rank,x,y,z\n1,4,5,6\n", "line 2"),
        ('{"input": "1 2 3 4"}\n{"input": "1 2 3"}\n', "line 2"),
        ('{"input": "1 2 3 4"}\n{"input": \n', "line 2"),
        ("[[1, 2, 3, 4], [1, 2, null, 4]]", "item 2"),
        ("Puzzles\n", "no hands"),
    ],
)
def test_a_row_that_cannot_be_read_is_named(read, content, place):
    with pytest.raises(Problem) as problem:
        read(content)
    assert place in Texts("en").of(problem.value)
