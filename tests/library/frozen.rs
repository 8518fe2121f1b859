//! What has been released must go on opening. A failure here is never mended by changing the frozen files.

use std::collections::BTreeSet;

use pbm::log::RiderError;
use pbm::referee::{Comparison, Match};
use serde_json::{Value, json};

fn vectors() -> Vec<Value> {
    serde_json::from_str(include_str!("../frozen/vectors.json")).unwrap()
}

fn postal_vectors() -> Vec<Value> {
    let files = [
        include_str!("../frozen/postal.json"),
        include_str!("../frozen/oflameron2.json"),
        include_str!("../frozen/homebase2.json"),
    ];
    files.into_iter().flat_map(|file| serde_json::from_str::<Vec<Value>>(file).unwrap()).collect()
}

#[test]
fn each_vector_gives_its_state_or_its_class_of_failure() {
    for vector in vectors().into_iter().chain(postal_vectors()) {
        let (name, log) = (&vector["name"], vector["log"].as_str().unwrap());
        let game = match Match::verify(log) {
            Ok(game) => game,
            Err(error) => {
                assert_eq!(error.kind(), vector["error"], "{name}: {error}");
                continue;
            }
        };
        let state = game.view(None).state();
        for (key, expected) in vector["state"].as_object().unwrap_or_else(|| panic!("{name} must fail")) {
            assert_eq!(&state[key], expected, "{name}: {key}");
        }
        assert!(log == game.packed() || log == game.log().to_string(), "{name} is not written as it was");
    }
}

#[test]
fn the_vectors_cover_every_game_mode_kind_of_dice_and_spelling_and_most_fail() {
    let (valid, failing): (Vec<Value>, Vec<Value>) =
        vectors().into_iter().partition(|vector| vector["error"].is_null());
    assert!(failing.len() > valid.len());
    let kind = |vector: &Value| {
        let [game, mode, dice] =
            ["game", "mode", "dice"].map(|key| vector["state"][key].as_str().unwrap().to_owned());
        (game, mode, dice, vector["log"].as_str().unwrap().contains("/packed:"))
    };
    // Three modes with no dice, four games with four pairings of mode and dice, and two solo games.
    assert_eq!(valid.iter().map(kind).collect::<BTreeSet<_>>().len(), 2 * (3 + 4 * 4 + 2));
}

#[test]
fn each_postal_game_has_vectors_that_end_and_vectors_that_break_its_rules() {
    let vectors = postal_vectors();
    for rules in pbm::games::ALL.iter().filter(|rules| rules.classic().is_some()) {
        let is_of_game = |vector: &&Value| vector["name"].as_str().unwrap().starts_with(rules.name());
        let own = || vectors.iter().filter(is_of_game);
        assert!(own().any(|vector| vector["state"]["result"].is_string()), "{}", rules.name());
        assert!(own().any(|vector| vector["error"] == "illegal-turn"), "{}", rules.name());
    }
}

#[test]
fn a_released_key_still_derives_the_same_links_and_signatures() {
    let frozen = vectors()
        .into_iter()
        .find(|vector| vector["name"] == "windmills, resigned over a pending roll, readable")
        .unwrap();
    let terms = crate::common::games::invitation(&pbm::games::WINDMILLS, 1);
    assert_eq!(crate::common::games::scripted(&terms, &["A1", "E6", "resign"])[3].to_string(), frozen["log"]);
}

fn with_riders(text: &Value) -> (Match, Vec<&'static str>) {
    let text = text.as_str().unwrap();
    let (log, riders) = text.split_at(text.find(",end").unwrap() + ",end".len());
    let mut game = Match::verify(log).unwrap();
    let class = |error: &RiderError| match error {
        RiderError::CutOff => "cut-off",
        RiderError::Garbled => "garbled",
        RiderError::False(_) => "false",
        RiderError::TooLong => "too-long",
        _ => panic!("{error} has no class"),
    };
    let dropped = game.attach(riders).iter().map(class).collect();
    (game, dropped)
}

#[test]
fn each_rider_vector_gives_its_state_its_dropped_riders_and_its_relation() {
    let vectors: Vec<Value> = serde_json::from_str(include_str!("../frozen/riders.json")).unwrap();
    for vector in vectors {
        let name = &vector["name"];
        let (game, dropped) = with_riders(&vector["text"]);
        assert_eq!(json!(dropped), vector["dropped"], "{name}");
        let state = game.view(None).state();
        for (key, expected) in vector["state"].as_object().unwrap() {
            assert_eq!(&state[key], expected, "{name}: {key}");
        }
        assert_eq!(game.view(None).code(), with_riders(&state["log"]).0.view(None).code(), "{name}");
        if vector["other"].is_null() {
            continue;
        }
        let relation = match game.compare(&with_riders(&vector["other"]).0) {
            Comparison::Replaces { .. } | Comparison::Replaced { .. } => "takeback",
            Comparison::Requests { .. } | Comparison::Requested { .. } => "takeback-request",
            Comparison::Older => "second-extends",
            Comparison::Forks(fork) if fork.signer.is_some() => "fork",
            Comparison::Forks(_) => "fork-by-no-one",
            other => panic!("{name}: {other:?}"),
        };
        assert_eq!(relation, vector["relation"], "{name}");
    }
}

#[test]
fn each_name_vector_gives_its_names_and_its_dropped_riders() {
    let vectors: Vec<Value> = serde_json::from_str(include_str!("../frozen/names.json")).unwrap();
    for vector in vectors {
        let (game, dropped) = with_riders(&vector["text"]);
        assert_eq!(json!(dropped), vector["dropped"], "{}", vector["name"]);
        let watcher = crate::common::person::Person::new().player;
        let opened = pollster::block_on(watcher.open(&game.into())).unwrap();
        let contacts = pollster::block_on(watcher.contacts()).unwrap();
        let players = opened.view().state()["players"].as_object().unwrap().clone();
        let keys = players.values().filter_map(Value::as_str);
        let names: Value =
            keys.filter_map(|key| Some((key, contacts.shown_name(key.parse().unwrap())?))).collect();
        assert_eq!(names, vector["names"], "{}", vector["name"]);
    }
}

/// A judge's store, with the messages in their order, in the reverse, and all at once.
#[test]
fn each_finality_vector_gives_every_judge_its_branch_its_result_and_its_dispute() {
    use crate::common::person::{Person, stripped};
    use pbm::player::PlayerError;

    let files = [include_str!("../frozen/finality.json"), include_str!("../frozen/choices.json")];
    for vector in files.into_iter().flat_map(|file| serde_json::from_str::<Vec<Value>>(file).unwrap()) {
        let name = &vector["name"];
        let texts: Vec<&str> =
            vector["texts"].as_array().unwrap().iter().map(|text| text.as_str().unwrap()).collect();
        let orders: [Vec<&[&str]>; 3] = [texts.chunks(1).collect(), texts.rchunks(1).collect(), vec![&texts]];
        for batches in orders {
            let judge = Person::new();
            batches.iter().for_each(|batch| drop(judge.import(batch)));
            if let Some(stands) = vector["stands"].as_u64() {
                assert_eq!(stripped(&judge.newest(texts[0])), stripped(texts[stands as usize]), "{name}");
            }
            let listed = pollster::block_on(judge.player.list()).unwrap().games.remove(0);
            let result = listed.outcome.map(|outcome| match outcome {
                pbm::game::Outcome::Won(side) => listed.rules.side_name(side),
                _ => "draw",
            });
            assert_eq!(json!(result), vector["result"], "{name}");
        }
        let conflicts = Person::new().import(&texts).conflicts;
        let fork = conflicts.iter().find_map(|conflict| match &conflict.error {
            PlayerError::Fork { fork, .. } if fork.kind() == "fork" => Some(fork),
            _ => None,
        });
        assert_eq!(json!(fork.is_some()), vector["disputed"], "{name}");
        let signer = fork.and_then(|fork| fork.signer).map(|key| key.to_string());
        assert_eq!(json!(signer), vector["forked_by"], "{name}");
    }
}

#[test]
fn the_sample_logs_are_finished_games() {
    for name in ["draughtagons", "windmills", "astrologic", "oflameron", "homebase"] {
        let text = std::fs::read(format!("{}/examples/logs/{name}.txt", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let game = pbm::transport::find(&text).unwrap().game;
        assert!(game.rules().name() == name && game.view(None).awaits().is_none());
    }
}
