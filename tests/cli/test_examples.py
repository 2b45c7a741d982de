from pgm_explorer.scene.examples import EXAMPLES


def test_examples_are_listed_one_to_a_line(run):
    status, out, _ = run("examples")
    assert status == 0
    assert [line.split()[0] for line in out.splitlines()] == ["lecture", *EXAMPLES]
    assert len(EXAMPLES) >= 12
