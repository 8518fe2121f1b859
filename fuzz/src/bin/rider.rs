//! Genuine riders of each kind, with any bytes spliced in, on each log of their game.

#![no_main]

use std::sync::LazyLock;

use pbm::games::ALL;
use pbm::player::{MemoryStorage, MoveSource, Player, Thinking, TurnRequest};
use pbm::referee::Match;
use pbm::transport::receive;
use pbm_fuzz::{Fixed, Splice, assert_printable, start};
use pollster::block_on;

/// One game with a request, a consent, lines and a resignation.
static GENUINE: LazyLock<[Match; 4]> = LazyLock::new(|| {
    let [ann, bob] = [1, 2].map(|number| Player::new(MemoryStorage::default(), Fixed(number), ALL));
    let play = |player: &Player<MemoryStorage, Fixed>, game: &Match, turn: &str, lines: &[&str]| {
        let mut request = TurnRequest::typed(turn);
        request.lines = lines.iter().map(ToString::to_string).collect();
        block_on(player.play(&game.clone().into(), &request)).unwrap().game().clone()
    };
    let started = block_on(ann.start(&start([0, 0]).unwrap().1, Thinking::default())).unwrap();
    // Bob regrets his second turn, because the first takes his seat and cannot be taken back.
    let seated = play(&bob, &play(&ann, started.game(), "I7-I6", &[]), "D5-D6", &[]);
    let regretted = play(&bob, &play(&ann, &seated, "J7-J6", &[]), "E1-F1", &[]);
    block_on(ann.open(&regretted.clone().into())).unwrap();
    let request = block_on(bob.ask_takeback(&regretted.into(), &MoveSource::Typed("B5-B6".into()))).unwrap();
    let consent = block_on(ann.agree_takeback(&request.delivery())).unwrap();
    let lines = play(&ann, consent.game(), "G7-F6", &["E5xG7,H7xF7", "E1-F1,G9-F9,E2-F2,I6-I5"]);
    let resignation = block_on(ann.resign(&lines.clone().into())).unwrap();
    [request.game().clone(), consent.game().clone(), lines, resignation.game().clone()]
});

/// The start of a line is a promise too, so a rider need only be the start of a genuine one.
fn assert_genuine(game: &Match) {
    let signed: String = GENUINE.iter().map(Match::rider_text).collect();
    for rider in game.rider_text().split_terminator(",fin") {
        assert!(signed.contains(&format!("{rider},")), "{rider}");
    }
}

libfuzzer_sys::fuzz_target!(|input: (u8, u8, Vec<Splice>)| {
    let (log_choice, rider_choice, splices) = input;
    let log = GENUINE[usize::from(log_choice) % GENUINE.len()].log().to_string();
    let riders = GENUINE[usize::from(rider_choice) % GENUINE.len()].rider_text();
    let riders = splices.iter().fold(riders.into_bytes(), |bytes, splice| splice.applied_to(&bytes));

    let bare = Match::verify(&log).unwrap();
    let mut game = bare.clone();
    for error in game.attach(&String::from_utf8_lossy(&riders)) {
        assert_printable(&error.to_string());
    }
    assert_genuine(&game);
    let mut again = bare;
    assert_eq!(again.attach(&game.rider_text()), []);
    assert_eq!(again.view(None).state(), game.view(None).state());

    if let Ok(delivery) = receive(&[log.as_bytes(), &riders].concat()[..], None, ALL) {
        assert_eq!(delivery.game.log(), game.log());
        assert_genuine(&delivery.game);
    }
});
