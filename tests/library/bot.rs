//! The bot, at fixed numbers of positions. `benches/bot` measures its strength.

#[path = "../../benches/bot/rivals/mod.rs"]
mod rivals;

use std::collections::BTreeSet;

use pbm::bot::{Level, Role};
use pbm::game::{Dice, Outcome, Phase, Position, Rules, Side, Solo};
use pbm::games::{
    self, ASTROLOGIC2, DRAUGHTAGONS, DRAUGHTAGONS2, HOMEBASE, HOMEBASE2, OFLAMERON, OFLAMERON2, WINDMILLS,
    WINDMILLS2,
};
use pbm::log::{Mode, SecretKey};
use pbm::referee::{Invitation, Match};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rivals::Policy;

fn luck(seed: u64) -> impl Dice {
    let mut words = ChaCha8Rng::seed_from_u64(seed);
    move |bound| words.next_u32() % bound
}

fn choice(position: &Position, budget: u64) -> String {
    pbm::bot::choose(position, 7, |nodes| nodes >= budget).unwrap().to_string()
}

fn choice_as(position: &Position, level: Level, role: Role, seed: u64) -> String {
    pbm::bot::choose_as(position, level, role, seed, |nodes| nodes >= 2000).unwrap().to_string()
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
    for &rules in games::ALL.iter().filter(|rules| !rules.name().starts_with("homebase")) {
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
fn it_beats_random_play_in_every_game_and_greedy_play_where_luck_allows() {
    for &rules in games::ALL {
        for bot in Side::BOTH {
            assert_eq!(
                rivals::play(rules, Policy::Random, bot, 1000, 2),
                Outcome::Won(bot),
                "{}",
                rules.name()
            );
        }
    }
    for rules in [&DRAUGHTAGONS2, &WINDMILLS2, &ASTROLOGIC2] {
        for bot in Side::BOTH {
            assert_eq!(
                rivals::play(rules, Policy::Greedy, bot, 1000, 2),
                Outcome::Won(bot),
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
    for &rules in games::ALL {
        for turns in 0..4 {
            let early = play(start(rules), 3, turns, |position, _, _| choice(position, 2000));
            let mut offered = after(&early, &format!("{}+offer", choice(&early, 2000)));
            offered.roll(&mut luck(3));
            assert_ne!(choice(&offered, 2000), "accept", "{}, after {turns} turns", rules.name());
        }
    }
    let white_leads =
        |position: &Position, side, random| if side == Side::First { choice(position, 500) } else { random };
    let position = play(start(&DRAUGHTAGONS), 3, 60, white_leads);
    assert_eq!(choice(&after(&position, &format!("{}+offer", choice(&position, 500))), 500), "accept");
}

#[test]
fn in_homebase_it_marches_out_and_takes_the_base_of_a_side_that_stays_at_home() {
    for (seed, map) in (0..9).zip(HOMEBASE.options()[0].choices().iter().cycle()) {
        let mut turns = Vec::new();
        let start = Position::new(&HOMEBASE, &[("map", map)], false).unwrap();
        let last = play(start, seed, usize::MAX, |position, side, _| {
            if side == Side::Second {
                return if position.resolve("pass").is_ok() { "pass" } else { "soldier" }.to_owned();
            }
            turns.push(choice(position, 2000));
            turns[turns.len() - 1].clone()
        });
        assert_eq!(last.outcome(), Some(Outcome::Won(Side::First)), "{map}, seed {seed}");
        assert!(turns[0].matches('-').count() >= 4, "the army sets out together: {}", turns[0]);
    }
}

#[test]
fn in_homebase_it_keeps_a_unit_on_its_base_while_raiders_come() {
    for (map, base) in [("plains", "E5"), ("rivers", "C9"), ("passes", "C15")] {
        let start = Position::new(&HOMEBASE, &[("map", map)], false).unwrap();
        let last = play(start, 1, 16, |position, side, _| {
            choice_as(position, [Level::Hard, Level::Easy][side.index()], Role::Adviser, 1)
        });
        let movable = last.orders().into_iter().filter_map(|order| Some(order.path()?.start().to_string()));
        assert!(movable.collect::<BTreeSet<_>>().contains(base), "{map}");
    }
}

#[test]
fn alone_in_homebase_it_takes_the_base_on_every_map() {
    for map in HOMEBASE.options()[0].choices() {
        let start = Position::new(&HOMEBASE, &[("map", map)], true).unwrap();
        let last = play(start, 5, 200, |position, _, _| choice(position, 2000));
        assert_eq!(last.outcome(), Some(Outcome::Won(Side::First)), "{map}");
    }
}

#[test]
fn in_homebase_it_mixes_its_army() {
    let mut kinds = BTreeSet::new();
    for map in HOMEBASE.options()[0].choices() {
        let start = Position::new(&HOMEBASE, &[("map", map)], false).unwrap();
        play(start, 6, usize::MAX, |position, _, _| {
            let turn = choice(position, 2000);
            if turn.starts_with(char::is_lowercase) && turn != "pass" {
                kinds.extend(turn.split('+').next().map(str::to_owned));
            }
            turn
        });
    }
    assert_eq!(kinds.len(), 3, "it builds only {kinds:?}");
}

#[test]
fn a_seed_and_a_number_of_positions_give_one_turn_and_other_seeds_give_others() {
    let start = start(&DRAUGHTAGONS2);
    let openings =
        || (0..12).map(|seed| choice_as(&start, Level::Easy, Role::Adviser, seed)).collect::<Vec<_>>();
    assert_eq!(openings(), openings());
    assert!(openings().into_iter().collect::<BTreeSet<_>>().len() > 1);
}

#[test]
fn each_level_beats_the_one_below() {
    for rules in [&DRAUGHTAGONS2, &WINDMILLS2, &ASTROLOGIC2] {
        for levels in Level::ALL.windows(2) {
            let higher_wins = |&seed: &u64| {
                let higher = Side::BOTH[seed as usize % 2];
                let last = play(start(rules), seed, usize::MAX, |position, side, _| {
                    choice_as(position, levels[usize::from(side == higher)], Role::Adviser, seed)
                });
                last.outcome() == Some(Outcome::Won(higher))
            };
            let wins = (0..20).filter(higher_wins).count();
            assert!(wins >= 13, "{}: {} won {wins} of 20", rules.name(), levels[1]);
        }
    }
}

#[test]
fn easy_takes_what_is_offered_and_overlooks_the_reply() {
    let can_capture =
        |position: &Position| position.orders().iter().any(|order| order.to_string().contains('x'));
    let offered = after(&start(&DRAUGHTAGONS), "G7-F6");
    for seed in 0..10 {
        assert_eq!(choice_as(&offered, Level::Easy, Role::Opponent, seed), "E5xG7");
    }
    let gifts = |level| {
        let mut gifts = 0;
        for seed in 0..5 {
            play(start(&DRAUGHTAGONS2), seed, 30, |position, _, _| {
                let turn = choice_as(position, level, Role::Adviser, seed);
                let next = after(position, &turn);
                let is_gift = !turn.contains('x')
                    && can_capture(&next)
                    && !can_capture(&after(&next, &choice(&next, 500)));
                gifts += usize::from(is_gift);
                turn
            });
        }
        gifts
    };
    let (easy, hard) = (gifts(Level::Easy), gifts(Level::Hard));
    assert!(easy >= 5 && easy > 3 * hard, "easy gave away {easy} pieces, and hard {hard}");
}

#[test]
fn it_finishes_a_won_game_against_a_side_that_runs_away() {
    for seed in 0..3 {
        let last = play(start(&DRAUGHTAGONS), seed, usize::MAX, |position, side, random| match side {
            Side::First => choice(position, 10_000),
            Side::Second if position.turns() < 60 => random,
            Side::Second => choice(position, 500),
        });
        assert_eq!(last.outcome(), Some(Outcome::Won(Side::First)), "seed {seed}: {}", last.turns());
    }
}

#[test]
fn it_resigns_a_lost_game_as_the_opponent_and_never_for_a_person() {
    for rules in [&DRAUGHTAGONS, &DRAUGHTAGONS2, &WINDMILLS2, &ASTROLOGIC2] {
        let mut resigners = Vec::new();
        for seed in 0..4 {
            let last = play(start(rules), seed, usize::MAX, |position, side, random| {
                if choice_as(position, Level::Hard, Role::Opponent, 7) == "resign" {
                    resigners.push(side);
                }
                let advice = choice(position, 2000);
                assert_ne!(advice, "resign");
                if side == Side::First { advice } else { random }
            });
            assert_eq!(last.outcome(), Some(Outcome::Won(Side::First)), "{}", rules.name());
        }
        assert!(resigners.contains(&Side::Second), "{}", rules.name());
        assert!(!resigners.contains(&Side::First), "{}", rules.name());
    }
}

#[test]
fn in_homebase_it_holds_its_base_against_an_attack_and_a_rush_of_scouts() {
    for policy in [Policy::Attack, Policy::ScoutRush] {
        let wins = |&seed: &u64| {
            let bot = Side::BOTH[seed as usize % 2];
            rivals::play(&HOMEBASE, policy, bot, 5000, seed) == Outcome::Won(bot)
        };
        let wins = (0..60).filter(wins).count();
        assert!(wins >= 45, "it won {wins} of 60");
    }
}

#[test]
fn in_postal_oflameron_and_homebase_hard_beats_easy() {
    for rules in [&OFLAMERON2, &HOMEBASE2] {
        let hard_wins = |&seed: &u64| {
            let hard = Side::BOTH[seed as usize % 2];
            let last = play(start(rules), seed, usize::MAX, |position, side, _| {
                choice_as(position, if side == hard { Level::Hard } else { Level::Easy }, Role::Adviser, seed)
            });
            last.outcome() == Some(Outcome::Won(hard))
        };
        let wins = (0..20).filter(hard_wins).count();
        assert!(wins >= 13, "{}: hard won {wins} of 20", rules.name());
    }
}

#[test]
fn in_postal_homebase_no_rush_beats_an_army_that_holds_the_hill() {
    use rivals::{army::Terrain, luck::Luck, one_order::Tactic, refereed::Refereed};
    for kind in ["scout", "soldier", "golem"] {
        let rush_wins = |&seed: &u64| {
            let mut game = Refereed::new(&HOMEBASE2, &[], Mode::Hotseat, seed);
            let (terrain, mut luck) = (Terrain::of(&game.state), Luck::new(seed));
            let rusher = Side::BOTH[seed as usize % 2];
            let outcome = game.play_out(|game, side| {
                let tactic = if side == rusher { Tactic::Rush(kind) } else { Tactic::Hold(None) };
                tactic.order(game, &terrain, side, &mut luck).to_string()
            });
            outcome == Outcome::Won(rusher)
        };
        let wins = (0..40).filter(rush_wins).count();
        assert!(wins < 20, "a rush of {kind}s won {wins} of 40");
    }
}
