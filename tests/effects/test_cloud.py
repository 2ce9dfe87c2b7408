def test_a_cloud_of_375_letters_arrives_in_one_insertion(lab):
    lab.py("mizzle.Stage()")  # The first stage also inserts the sniffer's probe.
    lab.html("<div id=sky style='width: 400px; height: 600px'></div>")
    lab.js("recordMutations()")
    lab.py("mizzle.cloud('#sky', text='cumulus')")
    arrivals = lab.js("""mutations().flatMap(record => [...record.addedNodes])
        .filter(node => node.closest('.mizzle-cloud')).map(node => node.className)""")
    assert arrivals == ["mizzle-cloud mizzle-still"]
    letters = lab.shown(".mizzle-cloud > div")
    assert len(letters) == 15 * 25
    assert {letter["text"] for letter in letters} == set("cumulus")


def test_a_wide_stage_has_as_many_clouds_as_it_takes(lab):
    lab.py("mizzle.rain(seed=1)")
    for width in (1000, 2400, 360):
        lab.resize(width, 600)
        xs = {int(letter["x"] // 60) for letter in lab.shown(".mizzle-cloud > div")}
        assert xs >= set(range(width // 60))
    assert lab.page.locator(".mizzle-cloud:visible").count() == 1


def test_drops_are_born_inside_the_cloud(lab):
    lab.py("mizzle.rain(drops=600, seed=1)")
    lab.advance(0.1)
    letters = lab.shown(".mizzle-cloud > div")
    for drop in lab.shown():
        if 40 < drop["x"] < 960:
            assert any(abs(a["x"] - drop["x"]) < 30 and a["y"] > drop["y"] - 8 for a in letters)


def test_rain_without_a_cloud_comes_from_above_the_stage(lab):
    lab.py("mizzle.rain(cloud=False)")
    lab.settle()
    assert lab.page.locator(".mizzle-cloud").count() == 0
    assert all(drop["y"] < 0 for drop in lab.shown())


def test_a_cloud_asks_for_no_frames(lab):
    lab.real_time()
    lab.py("mizzle.cloud()")
    assert not lab.asks_for_frames()
