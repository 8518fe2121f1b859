//! The bot, at fixed numbers of positions. `benches/bot` measures its strength.

use pbm::game::{Dice, Outcome, Phase, Position, Rules, Side, Solo};
use pbm::games::{self, DRAUGHTAGONS, HOMEBASE, OFLAMERON, WINDMILLS};
use pbm::log::{Mode, SecretKey};
use pbm::referee::{Invitation, Match};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

fn luck(seed: u64) -> impl Dice {
    let mut words = ChaCha8Rng::seed_from_u64(seed);
    move |bound| words.next_u32() % bound
}

fn choice(position: &Position, budget: u64) -> String {
    pbm::bot::choose(position, 7, |nodes| nodes >= budget).unwrap().to_string()
}

fn after(position: &Position, turn: &str) -> Position {
    let mut next = position.clone();
    next.play(turn).unwrap();
    next
}

/// Plays until the end or the given turn. `player` is also handed a random legal turn.
fn play(
    mut position: Position,
    seed: u64,
    last_turn: usize,
    mut player: impl FnMut(&Position, Side, String) -> String,
) -> Position {
    let mut dice = luck(seed);
    position.roll(&mut dice);
    while let (Phase::Turn(side), true) = (position.phase(), position.turns() < last_turn) {
        let orders = position.orders();
        let random = orders[dice.below(orders.len() as u32) as usize].to_string();
        position.play(&player(&position, side, random)).unwrap();
        position.roll(&mut dice);
    }
    position
}

fn start(rules: &'static Rules) -> Position {
    Position::new(rules, &[], false).unwrap()
}

#[test]
fn it_plays_legal_turns_in_every_game_and_alone_even_with_no_time() {
    for &rules in games::ALL {
        for solo in [false, true].into_iter().filter(|&solo| !solo || rules.solo() != Solo::No) {
            for budget in [0, 500] {
                let start = Position::new(rules, &[], solo).unwrap();
                let last = play(start, 1, 40, |position, _, _| choice(position, budget));
                assert!(last.turns() == 40 || last.outcome().is_some());
            }
        }
    }
}

#[test]
fn it_has_no_turn_before_the_dice_or_after_the_end() {
    assert_eq!(pbm::bot::choose(&start(&OFLAMERON), 0, |_| true), None);
    assert_eq!(pbm::bot::choose(&after(&start(&WINDMILLS), "resign"), 0, |_| true), None);
}

#[test]
fn it_takes_a_win_in_one() {
    for &rules in games::ALL.iter().filter(|rules| rules.name() != "homebase") {
        let mut chances = 0;
        for seed in 0..4 {
            play(start(rules), seed, 600, |position, side, random| {
                let wins = |turn: &str| after(position, turn).outcome() == Some(Outcome::Won(side));
                if position.orders().iter().any(|order| wins(&order.to_string())) {
                    assert!(wins(&choice(position, 200)), "{position:?}, seed {seed}");
                    chances += 1;
                }
                random
            });
        }
        assert!(chances > 0, "{}", rules.name());
    }
}

#[test]
fn it_beats_random_play_in_every_game() {
    for &rules in games::ALL {
        for bot in Side::BOTH {
            let player =
                |position: &Position, side, random| if side == bot { choice(position, 1000) } else { random };
            assert_eq!(
                play(start(rules), 2, usize::MAX, player).outcome(),
                Some(Outcome::Won(bot)),
                "{}",
                rules.name()
            );
        }
    }
}

#[test]
fn its_choice_does_not_depend_on_the_real_dice() {
    let key = SecretKey::from_bytes([1; 32]);
    let (mut choices, mut boards) = (Vec::new(), Vec::new());
    for seed in 0..8 {
        let mut invitation = Invitation::new(&WINDMILLS, [seed; 8]);
        invitation.mode = Mode::Hotseat;
        let game = Match::start(&invitation, &key, [0; 16]).unwrap().play(&key, "B2", [0; 16]).unwrap();
        let turn = choice(game.view(Some(&key)).position(), 5000);
        boards.push(game.play(&key, &turn, [0; 16]).unwrap().view(None).state()["board"].clone());
        choices.push(turn);
    }
    assert!(boards.iter().any(|board| *board != boards[0]), "the knights go different ways");
    assert!(choices.iter().all(|turn| *turn == choices[0]));
}

#[test]
fn it_accepts_a_draw_only_when_far_behind() {
    assert_ne!(choice(&after(&start(&DRAUGHTAGONS), "G7-F6+offer"), 500), "accept");
    let white_leads =
        |position: &Position, side, random| if side == Side::First { choice(position, 500) } else { random };
    let position = play(start(&DRAUGHTAGONS), 3, 60, white_leads);
    assert_eq!(choice(&after(&position, &format!("{}+offer", choice(&position, 500))), 500), "accept");
}

#[test]
fn in_homebase_it_builds_marches_and_takes_the_base() {
    for map in HOMEBASE.options()[0].choices() {
        let mut turns = Vec::new();
        let start = Position::new(&HOMEBASE, &[("map", map)], false).unwrap();
        let last = play(start, 4, 160, |position, side, _| {
            if side == Side::Second {
                // The first order listed is `golem` or `pass`, so blue only sits behind its garrisons.
                return position.orders()[0].to_string();
            }
            turns.push(choice(position, 2000));
            turns[turns.len() - 1].clone()
        });
        assert_eq!(last.outcome(), Some(Outcome::Won(Side::First)), "{map}");
        assert!(turns[0].matches('-').count() >= 4, "the army sets out together: {}", turns[0]);
        assert!(turns.iter().any(|turn| turn.contains('x')));
    }
}

#[test]
fn alone_in_homebase_it_does_not_pass_while_it_can_march() {
    let start = Position::new(&HOMEBASE, &[("map", "passes")], true).unwrap();
    play(start, 5, 6, |position, _, _| {
        let turn = choice(position, 2000);
        assert_ne!(turn, "pass");
        turn
    });
}
