//! Each command's output, JSON and exit status, and its answer to bad input.

use crate::common::cheats::{astrologic, draughtagons, edited, forced, windmills};
use crate::common::games::{key, random_logs, with_field};
use crate::common::home::{Home, finished};
use serde_json::{Value, json};

#[test]
fn the_state_has_the_promised_keys() {
    let (home, log) = (Home::new(), windmills()[2].to_string());
    let state = home.json(&["verify", &log]);
    let expected = json!({
        "game": "windmills", "options": {}, "log": log, "mode": "two-player", "dice": "sealed", "turns": 2, "to_move": "sun",
        "result": null, "dice_pending": true, "awaits": "turn", "draw_offered": false, "hand": {"sun": 9, "moon": 9},
        "players": {"sun": key(1).public().to_string(), "moon": key(2).public().to_string()},
        "board": {"A1": "sun", "E6": "moon", "C3": "knight", "C4": "knight"},
    });
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(&state[name], value, "{name}");
    }
    assert_eq!(Home::with_key(1).json(&["verify", &log]), state, "the public state is the same for everyone");
    let rolled = Home::with_key(1).json(&["show", &log]);
    assert!(
        rolled["dice_pending"] == false
            && rolled["code"] == state["code"]
            && rolled["board"] != state["board"]
    );
}

#[test]
fn each_kind_of_bad_log_is_named() {
    let (home, game) = (Home::with_key(1), draughtagons());
    let log = game[2].to_string();
    for (bad, kind, words) in [
        ("your move".to_owned(), "no-log", &["No log was found"][..]),
        (log[..200].to_owned(), "cut-off", &["cut off", "its end"]),
        (log[30..].to_owned(), "cut-off", &["cut off", "its start"]),
        ([&log[..100], &log[176..]].concat(), "cut-off", &["cut off"]),
        (edited(&log, |turns| turns.replace("G7-F6", "G7-G6")), "altered", &["changed after signing"]),
        (with_field(&log, 1, "draughtagon"), "altered", &["changed after signing"]),
        (with_field(&log, 0, "pbm2"), "newer", &["newer pbm", "pbm2"]),
        (
            forced(&game[1], "E5-G8", 2),
            "illegal-turn",
            &["turn 2", "black", &key(2).public().to_string()[..16], "E5-G8"],
        ),
    ] {
        for command in [
            &["apply", &bad, "H7xF7"][..],
            &["show", &bad],
            &["verify", &bad],
            &["join", &bad],
            &["export", &bad],
        ] {
            home.refuses(command, 3, words);
        }
        let error = home.run(&["verify", &bad, "--json"]).expect(3, &[]).json();
        assert_eq!([&error["error"]["kind"], &error["error"]["status"]], [&json!(kind), &json!(3)]);
    }
}

#[test]
fn an_illegal_move_names_the_rule_and_the_way_out_and_makes_no_key() {
    let (home, log) = (Home::new(), draughtagons()[1].to_string());
    home.refuses(
        &["apply", &log, "E1-G3"],
        4,
        &["E1-G3: a man steps one cell. From E1 it can go to F1 or F2."],
    );
    home.refuses(&["apply", &log, "A1-A11"], 4, &["there is no cell A11"]);
    home.refuses(&["apply", &log, "E1 # 7!"], 4, &["is not a move", "One legal move is"]);
    home.refuses(&["apply", &log, "undo"], 4, &["--amend", "pbm takeback"]);
    home.refuses(&["apply", &log, "accept"], 4, &["no draw is on offer"]);
    home.refuses(&["apply", &log, "reveal"], 4, &["waits for a turn"]);
    home.refuses(&["apply", &astrologic()[0].to_string(), "acw"], 4, &["join"]);
    assert!(!home.path("store").exists());
}

#[test]
fn a_homebase_turn_is_typed_with_spaces_and_refused_whole() {
    let home = Home::new();
    let log = home.log(&["new", "homebase"]);
    assert_eq!(home.json(&["moves", &log]), json!(["golem", "scout", "soldier"]));
    let first =
        |given: &[&str]| home.json(&[&["moves", &log], given].concat())[0].as_str().unwrap().to_owned();
    let one = first(&["scout"]);
    let two = first(&["scout", &one]);
    assert_ne!(one.split('-').next(), two.split('-').next());
    home.refuses(&["apply", &log, "scout", &one, "A1-A2", &two], 4, &["A1-A2: you have no unit on A1"]);
    let played = home.log(&["apply", &log, "SCOUT", &one.to_lowercase(), &two.replace('-', " – ")]);
    assert!(played.contains(&format!("/scout+{one}+{two}/")));
    home.run(&["show", &played]).expect(0, &["movement 6, combat 2", "a scout in 2 turns"]);
}

#[test]
fn wrong_usage_is_status_2() {
    let home = Home::new();
    for (arguments, words) in [
        (&["new", "chess"][..], "Choose draughtagons"),
        (&["new", "draughtagons", "-o", "men=10"], "25, 16 or 9"),
        (&["new", "draughtagons", "-o", "size=3"], "It takes men"),
        (&["new", "draughtagons", "-o", "men"], "KEY=VALUE"),
        (&["new", "astrologic", "-o", "goal=51"], "1 to 50"),
        (&["new", "draughtagons", "--seed", "xyz"], "hex digits"),
        (&["new", "draughtagons", "--solo"], "no solo game"),
        (&["new", "astrologic", "--second"], "whoever invites must move first"),
        (&["new", "windmills", "--hotseat", "--dice", "sealed"], "two players"),
        (&["new", "oflameron", "--solo", "--hotseat"], "cannot be used with"),
        (&["verify", "x", "--claim", "result"], "KEY=VALUE"),
        (&["show", "x", "--out", "board.gif"], ".svg, .png or .html"),
        (&["apply", "x"], "MOVE"),
        (&["play"], "needs a terminal"),
    ] {
        home.refuses(arguments, 2, &[words]);
    }
    assert_eq!(home.run(&["nonsense", "--json"]).expect(2, &[]).json()["error"]["kind"], "usage");
    assert!(!home.run(&["\x1b[2Jnonsense"]).err.contains('\x1b'));
}

#[test]
fn a_file_that_cannot_be_read_or_written_is_status_6() {
    let (home, log) = (Home::new(), draughtagons()[2].to_string());
    home.refuses(&["show", "reply.eml"], 6, &["Cannot read reply.eml"]);
    home.refuses(&["show", "."], 6, &["folder", "pbm import"]);
    home.refuses(&["verify", &log, "--state", "state.json"], 6, &["Cannot read state.json"]);
    home.refuses(&["show", &log, "--out", "nowhere/board.svg"], 6, &["folder does not exist"]);
}

#[test]
fn false_claims_are_each_answered_claimed_beside_actual() {
    let (home, log) = (Home::new(), draughtagons()[2].to_string());
    let state = home.json(&["verify", &log]);
    let code = format!("code={}", state["code"].as_str().unwrap());
    let holding = [
        "g7=black-man",
        "F6=empty",
        "board.H7=white-man",
        "result=null",
        "turns=2",
        "options.men=25",
        "draw_offered=false",
        &code,
    ];
    home.run(&[&["verify", &log][..], &holding.map(|claim| ["--claim", claim]).concat()].concat())
        .expect(0, &["The claims hold"]);
    let lines = [
        "G7: claimed empty, but it is black-man",
        "result: claimed white, but the game has no result yet",
        "A11: claimed empty, but pbm cannot check that",
    ];
    home.refuses(
        &["verify", &log, "--claim", "G7=empty", "--claim", "result=white", "--claim", "A11=empty"],
        1,
        &lines,
    );
    let differences =
        home.run(&["verify", &log, "--claim", "turns=3", "--json"]).expect(1, &[]).json()["differences"]
            .clone();
    assert_eq!(differences, json!([{"key": "turns", "claimed": "3", "actual": 2}]));
}

#[test]
fn a_claimed_state_may_be_partial_but_its_board_is_compared_whole() {
    let (home, game) = (Home::new(), &draughtagons()[2]);
    let log = game.to_string();
    let mut state = home.json(&["verify", &log]);
    let check = |text: &[u8]| home.feed(&["verify", &game.packed(), "--state", "-"], text);
    check(format!("\u{feff}{state:#}").replace('\n', "\r\n").as_bytes()).expect(0, &[]);
    check(
        json!({"turns": 2.0, "to_move": " White ", "players": {"black": state["players"]["black"]}})
            .to_string()
            .as_bytes(),
    )
    .expect(0, &[]);
    state["board"].as_object_mut().unwrap().remove("K11");
    check(json!({"board": state["board"]}).to_string().as_bytes())
        .expect(1, &["1 place", "K11: claimed empty, but it is white-man"]);
    check(b"{\"turns\": ").expect(2, &["not valid JSON"]);
    check(b"[1]").expect(2, &["not a JSON object"]);
}

#[test]
fn verify_says_who_signed_the_ending() {
    let log = forced(&draughtagons()[1], "resign", 2);
    Home::new()
        .run(&["verify", &log, "--claim", "result=white"])
        .expect(0, &["black resigned", "The ending was signed by black"]);
}

#[test]
fn a_draw_is_offered_with_a_move_and_accepted_straight_after() {
    let (ann, bob) = (Home::new(), Home::new());
    let offer = ann.log(&["apply", &ann.log(&["new", "draughtagons"]), "G7-F6", "offer"]);
    bob.run(&["show", &offer]).expect(0, &["A draw is on offer", "accept"]);
    ann.run(&["list"]).expect(0, &["draw offered"]);
    assert_eq!(bob.json(&["apply", &offer, "E1-F1", "--dry-run"])["draw_offered"], false);
    let end = bob.json(&["apply", &offer, "accept"]);
    assert_eq!([&end["result"], &end["turns"]], [&json!("draw"), &json!(2)]);
}

#[test]
fn show_goes_back_in_time() {
    let (home, game) = (Home::new(), astrologic());
    let log = game[3].to_string();
    let at = |turns| home.json(&["show", &log, "--at", turns]);
    assert_eq!(at("0")["board"].as_object().unwrap().len(), 20, "the holes are drawn");
    assert_eq!(
        [&at("1")["board"], &at("1")["to_move"]],
        [&game[2].view(None).state()["board"], &json!("blue")]
    );
    assert_eq!(at("2"), home.json(&["show", &log]));
    home.refuses(&["show", &log, "--at", "3"], 2, &["from 0 to 2"]);
}

#[test]
fn moves_lists_turns_and_says_why_when_there_are_none() {
    let (home, log) = (Home::new(), draughtagons()[0].to_string());
    assert_eq!(home.run(&["moves", &log]).out.lines().count(), 19);
    assert_eq!(home.json(&["moves", &log, "--from", "g7"]), json!(["G7-F6", "G7-F7", "G7-G6"]));
    assert_eq!(home.run(&["moves", &log, "--from", "K11"]).expect(0, &["No move starts at K11"]).out, "");
    assert_eq!(
        home.run(&["moves", &windmills()[2].to_string()]).expect(0, &["dice are rolled when"]).out,
        ""
    );
    home.refuses(&["hint", &windmills()[2].to_string()], 4, &["only sun's pbm"]);
    let hint = home.run(&["hint", &log, "--nodes", "100"]).out;
    assert!(home.run(&["moves", &log]).out.contains(&hint) && hint.len() > 5);
}

#[test]
fn history_gives_captures_and_rolls() {
    let home = Home::new();
    home.run(&["history", &draughtagons()[2].to_string()])
        .expect(0, &["1. white G7-F6\n2. black E5xG7\n    takes F6\n"]);
    let entries = home.json(&["history", &windmills()[4].to_string()])["entries"].clone();
    let rolls: Vec<usize> =
        entries.as_array().unwrap().iter().map(|entry| entry["events"].as_array().unwrap().len()).collect();
    assert_eq!(rolls, [0, 2, 0, 0], "the last roll is still pending");
}

#[test]
fn export_converts_between_spellings_and_warns_of_a_log_too_long_for_chat() {
    let (home, log) = (Home::new(), draughtagons()[4].to_string());
    let packed = home.log(&["export", &log, "--packed"]);
    assert!(packed.contains("/packed:4/"));
    assert_eq!(home.log(&["export", &packed]), log);

    let mut terms = crate::common::games::invitation(&pbm::games::HOMEBASE, 1);
    terms.mode = pbm::log::Mode::Hotseat;
    let mut chooser = crate::common::games::Chooser::new(1);
    let busy_turn = |position: &pbm::game::Position| {
        let orders = position.orders();
        let picks = (0..8).map(|_| orders[chooser.below(orders.len())].to_string());
        picks
            .reduce(|turn, order| {
                Some(format!("{turn}+{order}"))
                    .filter(|longer| position.clone().play(longer).is_ok())
                    .unwrap_or(turn)
            })
            .unwrap()
    };
    let long = crate::common::games::played(&terms, 330, busy_turn).pop().unwrap().log().to_string();
    assert!(home.run(&["export", &long]).expect(0, &["warning:", "2,000"]).log().contains("/packed:"));
    assert_eq!(home.run(&["export", &long, "--readable"]).err, "");
}

#[test]
fn every_board_is_plain_ascii_that_fits_a_mail_and_has_colour_only_when_wanted() {
    let home = Home::with_key(1);
    for &rules in pbm::games::ALL {
        let log = random_logs(rules, 2, 6).pop().unwrap().to_string();
        let board = home.run(&["show", &log]).expect(0, &["just", "Players", "pbm "]).out;
        assert!(board.bytes().all(|byte| byte == b'\n' || (b' '..=b'~').contains(&byte)), "{board}");
        assert!(board.lines().all(|line| line.len() <= 78), "{board}");
        let with = |variables: &[(&str, &str)]| {
            finished(home.command(&["show", &log]).envs(variables.iter().copied()).spawn().unwrap()).out
        };
        assert!(with(&[("CLICOLOR_FORCE", "1")]).contains("\x1b["));
        assert_eq!(with(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]), board);
    }
}

#[test]
fn show_writes_pictures_and_a_replay() {
    let (home, log) = (Home::new(), windmills()[5].to_string());
    for (name, signature) in [("a.svg", &b"<svg"[..]), ("a.PNG", b"\x89PNG"), ("a.html", b"<html")] {
        home.run(&["show", &log, "--out", name]).expect(0, &["Wrote"]);
        assert!(
            std::fs::read(home.path(name)).unwrap()[..200]
                .windows(signature.len())
                .any(|bytes| bytes == signature)
        );
    }
}

#[test]
fn a_closed_pipe_fails_only_what_a_friend_waits_for() {
    let (home, log) = (Home::new(), draughtagons()[1].to_string());
    for arguments in [
        &["apply", &log, "E5xG7"][..],
        &["show", &log],
        &["moves", &log, "--json"],
        &["--help"],
        &["completions", "zsh"],
        &["man"],
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let status =
            home.command(arguments).stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert_eq!(status.code(), Some(if arguments[0] == "apply" { 6 } else { 0 }), "{arguments:?}");
    }
    assert_eq!(home.json(&["list"])["games"][0]["turns"], 2);
}

#[test]
fn completions_offer_commands_flags_stored_games_and_contacts() {
    let home = Home::new();
    let id = home.json(&["new", "windmills"])["id"].as_str().unwrap()[..8].to_owned();
    home.run(&["contact", "bob", &key(2).public().to_string()]).expect(0, &[]);
    let offers = |typed: &[&str], words: &[&str]| {
        let mut command = home.command(&[&["--", "pbm"], typed].concat());
        finished(command.env("PBM_COMPLETE", "fish").spawn().unwrap()).expect(0, words);
    };
    offers(&["ver"], &["verify"]);
    offers(&["apply", "--dr"], &["--dry-run"]);
    offers(&["show", ""], &[&id, "bob"]);
    offers(&["new", "windmills", "--vs", ""], &["bob", "bot"]);
    offers(&["new", "wind"], &["windmills2"]);
}

#[test]
fn a_bare_pbm_says_how_to_start_or_which_games_wait() {
    let home = Home::new();
    assert_eq!(home.run(&[]).expect(0, &["pbm new draughtagons2", "pbm play"]).err, "");
    assert!(home.snapshot().is_empty());
    let id = home.json(&["new", "windmills"])["id"].as_str().unwrap()[..8].to_owned();
    home.run(&[]).expect(0, &["your turn in 1 game", &id]);
}

#[test]
fn a_claim_with_an_unknown_word_is_called_unknown() {
    let (home, log) = (Home::new(), draughtagons()[2].to_string());
    for claim in ["result=wite", "F6=horse", "winner=white", "to_move=red"] {
        assert!(!home.refuses(&["verify", &log, "--claim", claim], 1, &["unknown"]).err.contains("false"));
    }
}

#[test]
fn apply_gives_the_last_move_and_what_it_caused() {
    let state = Home::new().json(&["apply", &draughtagons()[1].to_string(), "E5xG7"]);
    let last = &state["last_move"];
    assert_eq!(
        [&last["entry"], &last["side"], &last["events"]],
        [&json!("E5xG7"), &json!("black"), &json!(["takes F6"])]
    );
    assert_eq!(state["previous_move"]["entry"], "G7-F6");
}

#[test]
fn a_stored_game_is_found_by_its_name_or_its_opponents() {
    let (ann, game) = (Home::with_key(1), draughtagons());
    ann.run(&["contact", "bob", &game[2].to_string()]).expect(0, &[]);
    ann.refuses(&["show", "windmills"], 3, &["pbm new windmills"]);
    let id = ann.json(&["show", &game[2].to_string()])["id"].clone();
    for name in ["draughtagons", "Bob"] {
        assert_eq!(ann.json(&["show", name])["id"], id);
    }
    let other = ann.json(&["new", "draughtagons", "--vs", "bob"])["id"].clone();
    for name in ["draughtagons", "bob"] {
        ann.refuses(&["show", name], 3, &[&id, &other].map(|id| &id.as_str().unwrap()[..8]));
    }
}

#[test]
fn score_counts_hotseat_games_by_side() {
    let home = Home::new();
    for turns in [&["resign"][..], &["G7-F6", "resign"], &["G7-F6", "resign"], &["G7-F6+offer", "accept"]] {
        let start = home.log(&["new", "draughtagons", "--hotseat"]);
        turns.iter().fold(start, |log, turn| home.log(&["apply", &log, turn]));
    }
    let score = home.json(&["score"]);
    assert_eq!(score["hotseat"], json!({"draughtagons": {"won": {"white": 2, "black": 1}, "drawn": 1}}));
    assert_eq!(score["opponents"], json!([]));
}

#[test]
fn rules_lists_the_games_and_explains_each() {
    let home = Home::new();
    let games = home.json(&["rules"])["games"].clone();
    let names: Vec<&Value> = games.as_array().unwrap().iter().map(|game| &game["game"]).collect();
    assert_eq!(names[..5], ["draughtagons", "windmills", "astrologic", "oflameron", "homebase"]);
    assert_eq!(names[5..], ["draughtagons2", "windmills2", "astrologic2", "oflameron2", "homebase2"]);
    let overview = home.run(&["rules"]).out;
    assert!(overview.lines().all(|line| line.chars().count() <= 80), "{overview}");
    let classic = home.run(&["new", "draughtagons"]).expect(0, &["pbm new draughtagons2"]).log();
    assert!(classic.starts_with("pbm1/draughtagons/"));
    for rules in pbm::games::ALL {
        let options = rules.options().iter().map(|option| option.name());
        home.run(&["rules", rules.name()]).expect(0, &options.collect::<Vec<_>>());
    }
}

#[test]
fn names_in_any_script_keep_a_tables_columns() {
    // Each name and its initials, beside plain letters that are as wide.
    let names = [
        ["李小龙", "aaaaaa", "李小", "aaaa"],
        ["Zoe\u{308}y", "bbbb", "Zoe\u{308}", "bbb"],
        ["Al👩\u{200d}🚀x", "ccccc", "Al👩\u{200d}🚀", "cccc"],
        ["❤\u{fe0f}Joy", "ddddd", "❤\u{fe0f}J", "ddd"],
        ["علاء", "eeee", "علا", "eee"],
    ];
    let home = Home::with_key(1);
    for (number, [name, ..]) in (2..).zip(names) {
        home.json(&["contact", name, &key(number).public().to_string()]);
    }
    home.json(&["apply", &draughtagons()[2].to_string(), "resign"]);
    let players = names.map(|[name, ..]| name).join(",");
    home.json(&["league", "new", "Cup", "--game", "windmills", "--players", &players]);
    for (command, last_heading) in [
        (&["contact"][..], "KEY"),
        (&["list"], "STATE"),
        (&["score"], "BY GAME"),
        (&["standings"], "LOST"),
        (&["league", "show", "Cup"], "TIE-BREAK"),
        (&["league", "show", "Cup"], "STATE"),
    ] {
        let printed = String::from_utf8(home.command(command).output().unwrap().stdout).unwrap();
        let plain = names.iter().fold(printed, |text, it| text.replace(it[0], it[1]).replace(it[2], it[3]));
        assert!(plain.contains("aaaaaa") && plain.replace(['·', '½', '…'], "").is_ascii(), "{plain}");
        let mut lines = plain.lines().skip_while(|line| !line.contains(last_heading));
        let column = lines.next().unwrap().find(last_heading).unwrap();
        let rows: Vec<&str> = lines.take_while(|line| line.contains("  ") && !line.contains(". ")).collect();
        let starts_there = |row: &&str| row[..column].ends_with("  ") && !row[column..].starts_with(' ');
        assert!(!rows.is_empty() && rows.iter().all(starts_there), "{plain}");
        if last_heading == "TIE-BREAK" {
            assert!(
                names
                    .iter()
                    .all(|it| plain.lines().any(|line| line.contains("POINTS") && line.contains(it[3])))
            );
        }
    }
}

#[test]
fn a_move_goes_to_the_one_game_with_that_friend_that_waits() {
    let (ann, bob) = (Home::new(), Home::new());
    ann.run(&["contact", "bob", &bob.key()]).expect(0, &[]);
    let start = || ann.log(&["apply", &ann.log(&["new", "draughtagons2", "--vs", "bob"]), "H8-G7"]);
    let games = [start(), start(), start()];
    ann.refuses(&["apply", "bob", "I9-H8"], 3, &["any of these games"]);
    let answer = |log: &str| {
        let state = ann.json(&["show", &bob.log(&["apply", log, "D4-D5"])]);
        state["id"].as_str().unwrap()[..8].to_owned()
    };
    let id = answer(&games[1]);
    assert!(ann.json(&["apply", "bob", "I9-H8"])["id"].as_str().unwrap().starts_with(&id));
    let waiting = [answer(&games[0]), answer(&games[2])];
    let refusal =
        ann.refuses(&["apply", "bob", "I9-H8"], 3, &["that wait for you", &waiting[0], &waiting[1]]);
    assert!(!refusal.err.contains(&id), "{}", refusal.err);
}

#[test]
fn a_guessed_command_gets_the_right_one() {
    let home = Home::new();
    for (guess, right) in [
        (&["move", "bob", "H8-G7"][..], "pbm apply"),
        (&["Status"], "pbm list"),
        (&["--json", "undo"], "pbm takeback"),
        (&["league", "join", "Spring"], "pbm id --name"),
        (&["league", "status"], "pbm league show"),
        (&["shwo"], "show"),
    ] {
        home.run(guess).expect(2, &[right]);
    }
}

#[test]
fn a_list_gives_each_piece_in_a_sentence() {
    let home = Home::new();
    for rules in pbm::games::ALL {
        let log = home.log(&["new", rules.name(), "--hotseat"]);
        let log = home.log(&["apply", &log, "--bot", "--nodes", "20"]);
        let list = home.run(&["show", &log, "--format", "list"]).expect(0, &["Turn 2"]).out;
        for (cell, piece) in home.json(&["show", &log])["board"].as_object().unwrap() {
            let name = piece.as_str().unwrap().replace('-', " ").to_lowercase();
            let tells_of_it = |line: &str| {
                [".", ","].iter().any(|end| line.contains(&format!(" on {cell}{end}")))
                    && line.to_lowercase().replace('-', " ").contains(&name)
            };
            assert!(list.lines().any(tells_of_it), "no {piece} on {cell} in:\n{list}");
        }
    }
    let log = home.log(&["new", "draughtagons2"]);
    let words = ["White man on G7, just arrived.", "H8 was just left."];
    home.run(&["try", &log, "H8-G7", "--format", "list"]).expect(0, &words);
    home.refuses(&["show", &log, "--format", "png"], 2, &["--out"]);
}
