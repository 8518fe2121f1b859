//! What an unsporting opponent, or a damaged file, has been seen to do.

use pbm::game::{Outcome, Side};
use pbm::player::{PlayerError, Storage};
use pollster::block_on;

use super::common::games::{invitation, key, start};
use super::forge::{Forge, joined, path};
use super::judge::{Message, judge};
use super::machine::{Deed, Machine, delivered, forks_in};
use super::tiny::{SEALED, TINY};

const ANNS_WIN: Option<Outcome> = Some(Outcome::Won(Side::First));

/// Ann's machine, and all that she and Bob have sent.
struct Table {
    forge: Forge,
    ann: Machine,
    messages: Vec<String>,
}

impl Table {
    /// Ann has made entry 3.
    fn new(forge: Forge) -> Self {
        let mut table = Self { forge, ann: Machine::with_key(1), messages: Vec::new() };
        table.bob("go,go", "");
        table.ann(Deed::Play("go"));
        table
    }

    fn ann(&mut self, deed: Deed) -> String {
        let message = self.ann.act(deed).unwrap().unwrap().game().to_string();
        self.messages.push(message.clone());
        message
    }

    /// Sends a log with these riders. Whatever it is, Ann must not be named.
    fn bob(&mut self, log: &str, riders: &str) {
        let message = self.forge.log(&path(log)) + riders;
        assert!(forks_in(&self.ann.open(&message)).iter().all(|fork| fork.signer != Some(key(1).public())));
        self.messages.push(message);
    }

    fn held(&self) -> String {
        self.ann.holding().unwrap().entries.join(",")
    }

    fn play_on(&mut self, rounds: usize) {
        for _ in 0..rounds {
            self.bob(&format!("{},go", self.held()), "");
            self.ann(Deed::Play("go"));
        }
    }

    /// Ann, a club that imports one message at a time, and one that goes backwards, with no fork between them.
    #[track_caller]
    fn expect_everywhere(&self, outcome: Option<Outcome>) {
        let [forwards, backwards] = [(); 2].map(|()| Machine::default());
        self.messages.iter().for_each(|message| drop(forwards.import([message])));
        self.messages.iter().rev().for_each(|message| drop(backwards.import([message])));
        let anns = self.ann.holding().unwrap();
        assert_eq!(anns.outcome, outcome);
        assert_eq!([forwards.holding().unwrap(), backwards.holding().unwrap()], [anns.clone(), anns.clone()]);
        assert_eq!(delivered(&self.messages.join("\n")).game.log().entries(), anns.entries);
    }
}

#[test]
fn a_loser_cannot_ask_for_the_move_that_he_really_played() {
    for rounds in [0, 1, 25] {
        let mut table = Table::new(Forge::new(&TINY));
        table.play_on(rounds);
        let end = format!("{},lose", table.held());
        table.bob(&end, "");
        table.bob(&end, &table.forge.ask(&path(&end)[..4], "step"));
        assert_eq!(table.ann.holding().unwrap().outcome, ANNS_WIN);
        table.bob("go,go,go,step", "");
        table.expect_everywhere(ANNS_WIN);
    }
}

#[test]
fn a_request_does_not_make_a_missed_win_count() {
    let mut table = Table::new(Forge::new(&TINY));
    table.play_on(1);
    table.bob("go,go,go,win", "");
    table.bob(&table.held(), &table.forge.ask(&path("go,go,go,go"), "win"));
    let club = Machine::default();
    assert_eq!(club.import(&table.messages)[0].error.kind(), "fork");
    assert_eq!(club.holding(), table.ann.holding());
    assert_eq!(club.holding().unwrap().outcome, None);
}

#[test]
fn a_request_to_take_back_a_move_that_ended_the_game_explains_nothing() {
    let mut table = Table::new(Forge::new(&TINY));
    table.bob("go,go,go,go", "");
    table.bob("go,go,go,go", &table.forge.ask(&path("go,go,go,go"), "win"));
    table.bob("go,go,go,win", "");
    assert_eq!((table.held().as_str(), table.ann.holding().unwrap().outcome), ("go,go,go,go", None));
}

#[test]
fn where_every_version_has_ended_the_one_that_was_played_counts() {
    let mut table = Table::new(Forge::new(&TINY));
    table.bob("go,go,go,even", &table.forge.ask(&path("go,go,go,even"), "go"));
    table.bob("go,go,go,win", "");
    assert_eq!(table.ann.holding().unwrap().outcome, Some(Outcome::Won(Side::Second)));
}

#[test]
fn a_backup_brings_back_no_resignation_that_was_amended() {
    let mut table = Table::new(Forge::new(&TINY));
    table.bob("go,go,go,go", "");
    table.ann(Deed::Amend("resign", "go"));
    table.play_on(1);
    table.ann.act(Deed::Restore).unwrap();
    table.expect_everywhere(None);
}

#[test]
fn one_guest_who_takes_the_seat_with_two_salts_makes_no_fork() {
    let invitation = start(&invitation(&SEALED, 1)).play(&key(1), "go", [0; 16]).unwrap();
    let answers = [22, 23].map(|salt| invitation.play(&key(2), "go", [salt; 16]).unwrap().to_string());
    assert_ne!(answers[0], answers[1]);
    assert_eq!(judge(&answers.map(|text| Message::new(&text))).unwrap().fork, None);
}

#[test]
fn endings_that_cross_count_for_nobody_and_each_player_keeps_their_own() {
    let mut table = Table::new(Forge::new(&TINY));
    table.ann(Deed::Ask("step"));
    table.bob("go,go,go,go", "");
    table.ann(Deed::Play("win"));
    table.bob("go,go,step,win", &table.forge.agree(&path("go,go,step"), "go"));
    let [club, bob] = [Machine::default(), Machine::with_key(2)];
    assert_eq!(club.import(&table.messages)[0].error.kind(), "fork");
    bob.open(table.messages.last().unwrap()).unwrap();
    bob.import(&table.messages);
    let results = [club, table.ann, bob].map(|machine| machine.holding().unwrap().outcome);
    assert_eq!(results, [None, ANNS_WIN, Some(Outcome::Won(Side::Second))]);
}

#[test]
fn a_draw_stays_in_the_players_store_and_her_consent_settles_it_for_a_judge() {
    let mut table = Table::new(Forge::new(&TINY));
    table.bob("go,go,go,even", "");
    table.bob("go,go,go,even", &table.forge.ask(&path("go,go,go,even"), "go"));
    table.bob("go,go,go,go", "");
    assert_eq!(table.ann.holding().unwrap().outcome, Some(Outcome::Draw));
    table.ann(Deed::Agree);
    table.expect_everywhere(Some(Outcome::Draw));
}

#[test]
fn a_refused_request_cannot_be_taken_up_after_losing() {
    for is_agreed in [true, false] {
        for answer in ["go", "win", "go+offer"] {
            let mut table = Table::new(Forge::new(&TINY));
            table.ann(Deed::Ask("step"));
            table.bob("go,go,go,go", "");
            table.ann(Deed::Play("go"));
            table.bob("go,go,go,go,go,resign", "");
            let consent = table.forge.agree(&path("go,go,step"), "go");
            table.bob(&format!("go,go,step,{answer}"), if is_agreed { &consent } else { "" });
            table.expect_everywhere(ANNS_WIN);
        }
    }
}

#[test]
fn the_signature_of_a_move_that_was_taken_back_is_no_promise() {
    let mut table = Table::new(Forge::new(&TINY));
    table.play_on(1);
    table.ann(Deed::Ask("step"));
    let new = path("go,go,go,go,step");
    table.bob("go,go,go,go,step,go", &table.forge.agree(&new, "go"));
    table.bob("go,go,go", &table.forge.promise(&joined(&new[..4], "go")));
    table.expect_everywhere(None);
    assert_eq!(table.held(), "go,go,go,go,step,go");
}

#[test]
fn a_refused_request_is_kept_for_good_and_can_be_printed() {
    for rules in [&TINY, &SEALED] {
        let mut table = Table::new(Forge::new(rules));
        let request = table.ann(Deed::Ask("step"));
        table.play_on(10);
        table.bob("go,go,step", "");
        table.expect_everywhere(None);
        table.bob(&format!("{},win", table.held()), "");
        assert_eq!(table.ann(Deed::Ask("step")), request);
    }
}

#[test]
fn a_request_that_is_played_on_with_no_consent_is_undecided_until_no_line_could_account_for_it() {
    let mut table = Table::new(Forge::new(&TINY));
    table.ann(Deed::Ask("step"));
    table.bob("go,go,step,go", "");
    table.ann(Deed::Play("go"));
    table.play_on(3);
    table.expect_everywhere(None);
    // An earlier release says nothing of which moves Ann has chosen.
    let plain = table.forge.log(&path(&table.held()));
    let conflicts = Machine::default().import(table.messages[..3].iter().chain([&plain]));
    assert!(matches!(conflicts[0].error, PlayerError::TakebackInDoubt { .. }), "{conflicts:?}");
    table.play_on(1);
    table.bob(&format!("{},win", table.held()), "");
    table.expect_everywhere(Some(Outcome::Won(Side::Second)));
}

#[test]
fn no_number_of_requests_damages_a_record_or_leaves_ann_without_room_for_her_own_riders() {
    let mut table = Table::new(Forge::new(&TINY));
    let log = vec!["go".to_owned(); 220];
    let asks: Vec<String> = (4..220).step_by(2).map(|entry| table.forge.ask(&log[..entry], "step")).collect();
    for batch in asks.chunks(54) {
        table.bob(&log.join(","), &batch.concat());
    }
    for deed in [Deed::Play("go"), Deed::Promise("go,go"), Deed::Ask("step"), Deed::Resign] {
        assert_eq!(delivered(&table.ann(deed)).warnings.len(), 0, "{deed:?}");
    }
    assert_eq!(delivered(table.messages.last().unwrap()).game.view(None).state()["result"], "bob");
}

#[test]
fn a_flood_of_forks_is_cut_short_and_drops_neither_her_request_nor_her_win() {
    let mut table = Table::new(Forge::new(&TINY));
    let request = table.ann(Deed::Ask("step"));
    let fork = |length: usize| table.forge.log(&joined(&vec!["go".to_owned(); 3 + 2 * length], "step"));
    let forks: Vec<String> = (0..270).map(fork).collect();
    table.ann.import(&forks);
    let record: serde_json::Value = serde_json::from_slice(&table.ann.record()).unwrap();
    assert_eq!(record["branches"].as_array().unwrap().len(), 256 + 1);
    table.bob("go,go,go,resign", "");
    assert_eq!(table.ann.holding().unwrap().outcome, ANNS_WIN);
    assert_eq!(table.ann(Deed::Ask("step")), request);
}

#[test]
fn no_flipped_bit_takes_a_resignation_out_of_a_record() {
    let mut table = Table::new(Forge::new(&TINY));
    table.bob("go,go,go", &table.forge.resignation(1));
    let record = table.ann.record();
    let mut as_released: serde_json::Value = serde_json::from_slice(&record).unwrap();
    as_released.as_object_mut().unwrap().remove("checksum").unwrap();
    let name = format!("games/{}.json", table.forge.id());
    for record in [record, serde_json::to_vec(&as_released).unwrap()] {
        for bit in 0..8 * record.len() {
            let mut flipped = record.clone();
            flipped[bit / 8] ^= 1 << (bit % 8);
            block_on((&table.ann).replace(&name, None, Some(&flipped))).unwrap();
            match table.ann.stored() {
                Ok(stored) => assert!(stored.game.rider_text().contains("/resign/"), "bit {bit}"),
                Err(error) => assert_eq!(error.kind(), "file"),
            }
        }
    }
}

#[test]
fn a_loss_that_bob_asks_for_is_no_acceptance_of_anns_request() {
    let mut table = Table::new(Forge::new(&TINY));
    table.ann(Deed::Ask("step"));
    table.bob("go,go,step,go", "");
    table.bob("go,go,step,lose", &table.forge.ask(&path("go,go,step,lose"), "go"));
    assert_eq!(table.ann.holding().unwrap().outcome, None);
    assert_eq!(judge([&Message::new(&table.ann(Deed::Export))]).unwrap().outcome, None);
}

#[test]
fn of_two_endings_that_are_both_asked_for_ann_takes_the_better() {
    let mut table = Table::new(Forge::new(&TINY));
    table.bob("go,go,go,win", &table.forge.ask(&path("go,go,go,win"), "go"));
    table.bob("go,go,go,even", &table.forge.ask(&path("go,go,go,even"), "win"));
    assert_eq!(table.ann.holding().unwrap().outcome, Some(Outcome::Draw));
    let messages =
        [table.forge.log(&path("go,go,go,win")), table.ann(Deed::Export)].map(|it| Message::new(&it));
    assert_eq!(judge(&messages).unwrap().outcome, Some(Outcome::Draw));
}
