use crate::common::home::Home;
use crate::league::club::{Club, NAMES, import, line, organiser_of};

fn mail(from: &str, headers: &str, text: &str) -> String {
    format!(
        "From: {from}\nDate: Mon, 2 Mar 2020 10:00:00 +0000\nMessage-ID: <1@example.org>\n{headers}\n{text}\n"
    )
}

#[test]
fn a_leagues_mail_goes_to_the_list_that_it_came_through() {
    let club = Club::new();
    let ann = &club.members[0];
    let posted =
        mail("org@example.org", "To: club@example.org\nList-Post: <mailto:club@example.org>\n", &club.text);
    import(ann, &[&posted]);
    let id = ann.json(&["league", "play", "Spring", "1"])["id"].as_str().unwrap().to_owned();
    let first = ann.json(&["apply", &id, "H8-G7", "--email"]);
    assert_eq!(first["to"], "club@example.org");
    assert!(first["subject"].as_str().unwrap().contains("Spring"), "{first}");

    import(&club.organiser, &[&posted]);
    assert_eq!(
        club.organiser.json(&["league", "rule", "Spring", "2", "cat", "--email"])["to"],
        "club@example.org"
    );
    let shown = club.organiser.run(&["league", "show", "Spring", "--email", "--out", "table.eml"]);
    shown.expect(0, &["to club@example.org"]);
    let bytes = std::fs::read(club.organiser.path("table.eml")).unwrap();
    let body = mailparse::parse_mail(&bytes)
        .unwrap()
        .parts()
        .map(|part| part.get_body().unwrap())
        .collect::<String>();
    let body = body.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        ["TIE-BREAK", "overdue: waiting", "for bob", ",ruling,"].iter().all(|it| body.contains(it)),
        "{body}"
    );
}

#[test]
fn with_no_list_it_goes_where_the_opponent_signed_up_from() {
    let club = Club::new();
    let [ann, bob, _] = &club.members;
    let sign_up = line(bob, &["id", "--name", "bob"]);
    import(ann, &[&mail("cat@example.org", "", &format!("> {sign_up}"))]);
    import(ann, &[&mail("bob@example.org", "", &sign_up)]);
    assert_eq!(ann.json(&["league", "play", &club.text, "1", "--email"])["to"], "bob@example.org");
    assert!(Home::with_key(1).json(&["league", "play", &club.text, "1", "--email"])["to"].is_null());
}

#[test]
fn the_organisers_mail_goes_where_they_sent_the_league() {
    let organiser = organiser_of(&NAMES);
    let new = ["league", "new", "Cup", "--game", "windmills2", "--players", "ann,bob,cat"];
    organiser.run(&[&new[..], &["--email", "--to", "club@example.org"]].concat()).expect(0, &[]);
    assert_eq!(organiser.json(&["league", "show", "Cup", "--email"])["to"], "club@example.org");
}
