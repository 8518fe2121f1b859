use crate::common::home::Home;
use crate::league::club::{Club, import, line, organiser_of, table};

#[test]
fn a_published_page_gives_the_same_table_from_nothing() {
    let club = Club::new();
    let [ann, bob, cat] = &club.members;
    let answered = line(ann, &["apply", &club.open(cat, "2"), "A4-A5"]);
    let lost = line(cat, &["apply", &answered, "resign"]);
    let forked = line(&Home::with_key(3), &["apply", &answered, "--bot", "--nodes", "1"]);
    import(&club.organiser, &[&forked, &club.win(ann, bob, "1"), &lost, &club.open(bob, "3")]);
    club.rule(&["3", "bob"]);
    let expected = table(&club.organiser, "Spring");
    assert_eq!(
        [&expected["pairings"][1]["state"], &expected["pairings"][1]["result"]],
        ["disputed", "second"]
    );

    let page = club
        .organiser
        .run(&["league", "show", "Spring", "--out", "-"])
        .expect(0, &["<li>A4-A5</li>", "Published on <time>2", "cat plays white", "has two versions"])
        .out;
    assert_eq!(page.matches("<img ").count(), 4);
    assert!(!page.contains("<script") && !page.contains("href"));
    let outsider = Home::new();
    outsider.write("league.html", page.replace("won by ann", "won by bob"));
    outsider.run(&["import", "league.html"]).expect(0, &["3 games", "The league Spring"]);
    assert_eq!(table(&outsider, "Spring"), expected);
    assert_eq!(outsider.run(&["league", "show", "Spring", "--out", "-"]).out, page);
    outsider.refuses(&["league", "show", "league.html", "--out", "league.html"], 6, &["has just read it"]);
    outsider.refuses(&["league", "show", "Spring", "--out", "league.png"], 2, &[".html"]);
}

#[test]
fn names_stay_text() {
    let names = ["<script>alert(1)</script>", "\"><img src=x>{style}"];
    let organiser = organiser_of(&names);
    let players = names.join(",");
    let text =
        line(&organiser, &["league", "new", "</title><i>", "--game", "draughtagons2", "--players", &players]);
    line(&organiser, &["league", "rule", &text, "1", names[0]]);
    let page = organiser.run(&["league", "show", &text, "--out", "-"]).expect(0, &["alert(1)"]).out;
    assert!(["<script", "<img", "<i>"].iter().all(|tag| !page.contains(tag)), "{page}");
}

#[test]
fn a_replay_has_the_players_names_and_its_log() {
    let club = Club::new();
    let [ann, bob, _] = &club.members;
    let won = club.win(ann, bob, "1");
    let page = club.organiser.run(&["show", &won, "--out", "-", "--format", "html"]);
    let page = page.expect(0, &["white: ann", "black: bob"]).out;
    let reader = Home::new();
    reader.write("replay.html", page);
    let verified = reader.run(&["verify", "replay.html", "--claim", "result=white"]).expect(0, &[]);
    assert!(!verified.err.contains("warning"), "{}", verified.err);
}

#[test]
fn a_published_page_proves_a_broken_conditional_move() {
    let club = Club::new();
    let [ann, bob, _] = &club.members;
    let answered = line(bob, &["apply", &club.open(ann, "1"), "D1-E1"]);
    let promising = line(ann, &["apply", &answered, "H9-G9", "--if", "D2-E2,K8-K7"]);
    let without_line = &promising[..promising.find("+rider").unwrap()];
    let broken = line(&Home::with_key(1), &["apply", &line(bob, &["apply", without_line, "D2-E2"]), "G7-G6"]);
    import(&club.organiser, &[&promising, &broken]);
    let expected = table(&club.organiser, "Spring");
    assert_eq!(expected["pairings"][0]["disputed"], true);
    club.organiser.run(&["league", "show", "Spring", "--out", "league.html"]).expect(0, &[]);
    assert_eq!(table(&Home::new(), club.organiser.path("league.html").to_str().unwrap()), expected);
}
