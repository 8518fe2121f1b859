use super::{Window, assert_holds, screen_of};
use crate::common::games::{bots_turn, invitation, played};
use crate::common::home::Home;
use pbm::game::Rules;
use pbm::games::{ALL, DRAUGHTAGONS2};
use pbm::referee::Match;

/// Logs from the start to near the end of a game, each with the home whose turn it is.
fn turns_of(rules: &'static Rules) -> Vec<(Home, Match)> {
    let logs = played(&invitation(rules, 5), 24, bots_turn);
    let is_due = |game: &&Match| game.view(None).state()["awaits"] == "turn";
    let due: Vec<&Match> = logs.iter().filter(is_due).collect();
    let with_home = |game: &Match| {
        let state = game.view(None).state();
        (Home::with_key(if state["to_move"] == state["creator"] { 1 } else { 2 }), game.clone())
    };
    [0, 3, due.len() / 2, due.len() - 2].map(|index| with_home(due[index])).into()
}

fn last_row_of(rules: &Rules) -> &'static str {
    match rules.name().trim_end_matches('2') {
        "draughtagons" => "\n          K  ",
        "astrologic" => "\\b/",
        "homebase" => "\n I ",
        _ => "\n E ",
    }
}

#[test]
fn all_that_show_prints_fits_80_by_24() {
    for rules in ALL.iter().filter(|rules| rules.name() != "homebase") {
        for (home, game) in turns_of(rules) {
            let screen = screen_of(&home, &["show", &game.to_string()]);
            let turns = game.view(None).position().turns();
            let (title, status) = (format!("{}, game", rules.title()), format!("Turn {}: ", turns + 1));
            let score = rules.side_name(pbm::game::Side::Second);
            assert_holds(&screen, &[&title, last_row_of(rules), score, &status, "For example:", "pbm apply"]);
            assert!(turns == 0 || screen.contains(&format!("{turns}. ")), "{screen}");
            let mut report = screen.lines().skip_while(|line| !line.contains(&title));
            assert!(report.all(|line| line.len() <= 80) && !screen.contains("Not all"), "{screen}");
        }
    }
}

#[test]
fn the_legend_is_for_the_first_turns() {
    let has_legend =
        |(home, game): &(Home, Match)| screen_of(home, &["show", &game.to_string()]).contains("white man");
    assert_eq!(
        turns_of(&DRAUGHTAGONS2).iter().map(has_legend).collect::<Vec<_>>(),
        [true, true, false, false]
    );
}

#[test]
fn after_a_move_its_effect_and_the_whole_log_are_in_sight() {
    for rules in ALL.iter().filter(|rules| rules.classic().is_some() || rules.name() == "oflameron") {
        for (home, game) in turns_of(rules) {
            let log = game.to_string();
            let mut window = Window::pbm(&home, &["apply", &log, "--bot", "--nodes", "20"], super::USUAL);
            // It is asked only in a game that this key has played elsewhere.
            window.wait_until(|it| {
                ["Play the move here?", ",end"].iter().any(|words| it.text().contains(words))
            });
            if !window.text().contains(",end") {
                window.send("y\r");
            }
            let screen = window.last_screen();
            let signed = home.log(&["export", &game.log().id()]);
            let my_move = format!("{}. ", game.view(None).position().turns() + 1);
            assert_holds(&screen, &[rules.title(), &my_move, "Send this log", &signed]);
            assert!(screen.contains(last_row_of(rules)) || screen.contains("To see more"), "{screen}");
        }
    }
}

#[test]
fn a_narrow_window_wraps_no_board() {
    for rules in ALL {
        let (home, game) = turns_of(rules).remove(1);
        // The first look has its warning, which is no part of the board.
        home.run(&["show", &game.to_string()]).expect(0, &[]);
        for columns in [30, 40, 50, 60, 70] {
            let screen = Window::pbm(&home, &["show", &game.log().id()], (columns, 200)).last_screen();
            let report = &screen[screen.find(rules.title()).unwrap()..];
            assert!(report.lines().all(|line| line.len() <= columns.into()), "{columns}:\n{screen}");
            let narrowest = if rules.name().starts_with("astrologic") { 60 } else { 40 };
            assert!(columns < narrowest || !screen.contains("too narrow"), "{columns}:\n{screen}");
        }
    }
}

#[test]
fn a_short_window_shows_the_part_of_a_map_where_units_arrived() {
    let home = Home::new();
    let log = home.log(&["apply", &home.log(&["new", "homebase", "--hotseat"]), "scout F10-F14"]);
    let screen = screen_of(&home, &["show", &log]);
    assert_holds(&screen, &["Homebase, game", "\n F ", " <14", "pbm apply", "| more"]);
    let log = home.log(&["apply", &log, "scout Y21-Y17"]);
    let screen = screen_of(&home, &["show", &log]);
    assert_holds(&screen, &["Homebase, game", "\n Y ", " <17"]);
    assert!(!screen.contains("\n F "), "{screen}");
    assert_holds(&Window::pbm(&home, &["show", &log], (80, 50)).last_screen(), &["\n A ", "\nAD "]);
}

#[test]
fn a_long_note_gives_way_to_the_board() {
    let home = Home::new();
    let log = home.log(&["new", "draughtagons2", "--vs", "bot"]);
    home.run(&["note", &log, &"Mind the left flank. ".repeat(45)]).expect(0, &[]);
    assert_holds(&screen_of(&home, &["show", &log]), &["Postal Draughtagons", "pbm note", "pbm apply"]);
}

#[test]
fn rules_leaves_a_summary_and_an_example_move_in_sight() {
    for rules in ALL {
        let screen = screen_of(&Home::new(), &["rules", rules.name()]);
        assert_holds(
            &screen,
            &[&format!("{} in short", rules.title()), &rules.brief()[..40], "pbm apply <log> "],
        );
    }
}

#[test]
fn a_log_that_would_crowd_out_the_move_is_packed_for_a_terminal_alone() {
    let (home, friend) = (Home::new(), Home::new());
    let mut log = home.log(&["new", "homebase", "--seed", "1"]);
    while log.len() < 800 {
        log = friend.log(&["apply", &home.log(&["apply", &log, "--bot"]), "--bot"]);
    }
    let screen = Window::pbm(&home, &["apply", &log, "--bot"], (80, 20)).last_screen();
    let id = log.parse::<pbm::log::Log>().unwrap().id();
    let packed = home.log(&["export", &id, "--packed"]);
    assert_holds(&screen, &["Homebase, game", &packed]);
    assert_ne!(home.log(&["export", &id]), packed);
}

#[test]
fn what_is_said_before_the_report_stays_in_sight() {
    let home = Home::with_key(1);
    for rows in 20..26 {
        let screen = Window::pbm(&home, &["new", "draughtagons"], (80, rows)).last_screen();
        assert_holds(&screen, &["the classic rules", ",end"]);
    }
}
