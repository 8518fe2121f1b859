//! Seeded games between two bots. They never resign, so each game is played to its end.

use pbm::bot::{self, Level, Role};
use pbm::game::{Outcome, Phase, Position, Rules, Side};
use pbm::notation::Turn;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

#[derive(Clone, Copy)]
pub struct Bot {
    pub level: Level,
    /// How many positions it may look at for one turn.
    pub nodes: u64,
}

impl Bot {
    /// Its turn in the game with this seed, unless the game is over.
    pub fn turn(self, position: &Position, seed: u64) -> Option<Turn> {
        self.turn_as(Role::Adviser, position, seed)
    }

    pub fn turn_as(self, role: Role, position: &Position, seed: u64) -> Option<Turn> {
        bot::choose_as(position, self.level, role, seed, |nodes| nodes >= self.nodes)
    }
}

/// The map of the game with this seed, if its rules have maps.
pub fn map_of(rules: &Rules, seed: u64) -> Option<&'static str> {
    let maps = rules.options().iter().find(|option| option.name() == "map")?.choices();
    Some(maps[seed as usize % maps.len()])
}

/// The last position of a game, and all its turns. Options are at their defaults, but Homebase goes round its maps.
pub fn play(rules: &'static Rules, bots: [Bot; 2], seed: u64) -> (Position, Vec<String>) {
    watch(rules, bots, seed, |_| {})
}

/// As [`play`], and shows `watcher` the position before each turn.
pub fn watch(
    rules: &'static Rules,
    bots: [Bot; 2],
    seed: u64,
    mut watcher: impl FnMut(&Position),
) -> (Position, Vec<String>) {
    let map = map_of(rules, seed).map(|map| ("map", map));
    let mut position = Position::new(rules, map.as_slice(), false).expect("the options are the game's own");
    let mut words = ChaCha8Rng::seed_from_u64(!seed);
    let mut turns = Vec::new();
    loop {
        position.roll(&mut |bound| words.next_u32() % bound);
        let Phase::Turn(side) = position.phase() else { return (position, turns) };
        watcher(&position);
        let turn = bots[side.index()].turn(&position, seed).expect("a turn is due").to_string();
        position.play(&turn).expect("the bot's turns are legal");
        turns.push(turn);
    }
}

/// What `bot` scores against `rival` in per cent, with a draw as half a win. They swap sides after each game.
pub fn score(rules: &'static Rules, bot: Bot, rival: Bot, seeds: std::ops::Range<u64>) -> f64 {
    let games = seeds.end - seeds.start;
    let points = |seed| {
        let side = Side::BOTH[seed as usize % 2];
        let bots = if side == Side::First { [bot, rival] } else { [rival, bot] };
        match play(rules, bots, seed).0.outcome() {
            Some(Outcome::Won(winner)) => f64::from(winner == side),
            _ => 0.5,
        }
    };
    100.0 * seeds.map(points).sum::<f64>() / games as f64
}
