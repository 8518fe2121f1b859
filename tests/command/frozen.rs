//! The stores and backups that releases have written must go on opening whole.

mod releases;

use serde_json::Value;

#[test]
fn the_frozen_home_opens_whole() {
    use crate::common::cheats::{astrologic, windmills};
    use crate::common::games::key;
    use crate::common::home::{Home, files_in};

    let home = Home::new();
    for (path, bytes) in files_in(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen/home").as_ref()) {
        home.write(&format!("store/{}", path.display()), bytes);
    }
    assert_eq!(home.key(), key(1).public().to_string());
    let list = home.json(&["list"]);
    let games = list["games"].as_array().unwrap();
    assert_eq!(
        games.iter().map(|game| &game["game"]).collect::<Vec<_>>(),
        ["oflameron", "windmills", "draughtagons"]
    );
    let (id, rival) =
        (|index: usize| games[index]["id"].as_str().unwrap(), &home.json(&["score"])["opponents"][0]);
    assert!(rival["name"] == "bob" && rival["won"] == 1);

    assert_eq!(
        home.json(&["apply", id(0), "E1"])["players"]["red"],
        key(3).public().to_string(),
        "the old key plays on"
    );
    home.run(&["export", id(1), "--email"]).expect(0, &["In-Reply-To: <m2@example.org>", "3. sun A5"]);
    assert!(home.log(&["apply", id(1), "A4", "--amend"]).contains("/A1,E6,A4/"));
    assert_eq!(
        home.log(&["apply", &windmills()[4].to_string(), "A2"]),
        windmills()[5].to_string(),
        "the replaced turn's answer"
    );
    assert_eq!(
        home.log(&["export", home.json(&["import", "store/forgotten"])["games"][0]["id"].as_str().unwrap()]),
        astrologic()[3].to_string()
    );
}

/// A home that has restored a backup, and one that has its files as they were. So a backup stands for a store too.
fn homes_from(backup: &str, words: &[&str]) -> [crate::common::home::Home; 2] {
    let [restored, unpacked] = [(); 2].map(|()| crate::common::home::Home::new());
    restored.feed(&["restore", "-"], backup.as_bytes()).expect(0, words);
    for (name, text) in serde_json::from_str::<Value>(backup).unwrap()["files"].as_object().unwrap() {
        unpacked.write(&format!("store/{name}"), text.as_str().unwrap());
    }
    [restored, unpacked]
}

#[test]
fn the_frozen_backup_with_branches_extras_and_a_league_opens_whole() {
    let backup = include_str!("../frozen/backup-branches.json");
    let is_the_request = |text: &&str| text.starts_with("pbm1/") && text.contains("J7-J6/");
    let request_without_its_rider = backup.split(['"', '\\']).find(is_the_request).unwrap();
    for home in homes_from(backup, &["1 game"]) {
        home.run(&["show", "draughtagons"])
            .expect(0, &["5. white I7-I6", "sent two different moves", "Watch the left flank."]);
        home.run(&["takeback", request_without_its_rider, "J7-J6"]).expect(0, &["+rider/ask/3,K7-K6,"]);
        assert_eq!(home.json(&["contact"])["contacts"][0]["email"], "bob@example.org");
        assert_eq!(home.json(&["league", "show", "Spring"])["pairings"][0]["result"], "draw");
        home.run(&["new", "windmills", "--email"]).expect(0, &["https://example.org/pbm.html", "Ann"]);
    }
}

#[test]
fn the_frozen_backup_restores_whole_and_its_files_open_as_a_home() {
    use crate::common::home::Home;

    for home in homes_from(include_str!("../frozen/backup.json"), &["1 contact", "4 games"]) {
        assert_eq!(home.key(), crate::common::games::key(1).public().to_string());
        assert_eq!(home.json(&["contact"])["contacts"][0]["email"], "bob@example.org");
        assert_eq!(home.json(&["export", "windmills"])["result"], "moon", "the resignation");
        home.run(&["list"]).expect(0, &["take-back asked"]);
        home.run(&["takeback", "astrologic", "dcw"]).expect(4, &["already been a take-back request"]);
        home.run(&["takeback", "astrologic", "cccw"]).expect(0, &["+rider/ask/3,B1-B5,"]);

        let plain = home.json(&["export", "draughtagons"])["log"].as_str().unwrap().to_owned();
        let reply = Home::with_key(2).log(&["apply", &plain, "E1-F1"]);
        home.run(&["apply", &reply, "G11-F10"]).expect(5, &["G11-F11"]);
    }
}
