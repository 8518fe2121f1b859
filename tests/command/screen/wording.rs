use super::{assert_holds, screen_of};
use crate::common::home::Home;

#[test]
fn astrologic_is_in_words_for_a_person_and_as_logged_for_a_pipe() {
    let home = Home::new();
    let log =
        home.log(&["apply", &home.log(&["new", "astrologic2", "--hotseat"]), "ring B counter-clockwise"]);
    assert!(log.contains("B1-B13"));
    for command in ["show", "history", "moves", "hint"] {
        let screen = screen_of(&home, &[command, &log]);
        assert!(screen.contains("clockwise") && !screen.contains("1-"), "{screen}");
        home.run(&[command, &log]).expect(0, &["1-"]);
    }
    let screen = screen_of(&home, &["show", &log]);
    let example = screen.split("pbm apply ").nth(1).unwrap().lines().next().unwrap();
    home.log(&[&["apply"], &example.split(' ').collect::<Vec<_>>()[..]].concat());
}

#[test]
fn advice_that_has_been_followed_ten_times_is_not_repeated() {
    let (ann, bob) = (Home::new(), Home::new());
    let opening = || screen_of(&ann, &["apply", &ann.log(&["new", "draughtagons2"]), "H8-G7"]);
    assert_holds(&opening(), &["When the next message comes"]);
    let mut log = ann.log(&["new", "draughtagons"]);
    for home in [&ann, &bob].repeat(10) {
        log = home.log(&["apply", &log, "--bot", "--nodes", "20"]);
    }
    assert!(!screen_of(&ann, &["show", &log]).contains("Stuck?"));
    let screen = opening();
    assert!(screen.contains("Send this log") && !screen.contains("When the next message"), "{screen}");
}
