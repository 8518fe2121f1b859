//! Seeded games to measure with.

use pbm::game::{Position, Rules};
use pbm::log::SecretKey;
use pbm::referee::{Awaits, Invitation, Match, View};

use crate::armies::march_of_every_unit;

/// A xorshift generator, which is cheap enough not to show in a timing.
pub struct Noise(u64);

impl Noise {
    pub fn new(seed: u64) -> Self {
        Self(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) | 1)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (((self.0 >> 32) * bound as u64) >> 32) as usize
    }

    pub fn turn(&mut self, position: &Position) -> String {
        let orders = position.orders();
        orders[self.below(orders.len())].to_string()
    }
}

pub fn key(side: usize) -> SecretKey {
    SecretKey::from_bytes([side as u8 + 1; 32])
}

/// Every log of a two-player game, until it ends or has this many entries.
fn played(invitation: &Invitation, entries: usize, mut turn: impl FnMut(&View) -> String) -> Vec<Match> {
    let mut logs = vec![Match::start(invitation, &key(0), [0; 16]).unwrap()];
    while let Some((_, side)) = logs.last().unwrap().view(None).awaits().filter(|_| logs.len() <= entries) {
        let (game, key) = (logs.last().unwrap(), key(side.index()));
        let view = game.view(Some(&key));
        let entry = match view.awaits().unwrap().0 {
            Awaits::Join => "join".to_owned(),
            Awaits::Reveal => "reveal".to_owned(),
            Awaits::Turn => turn(&view),
        };
        logs.push(game.play(&key, &entry, [1; 16]).unwrap());
    }
    logs
}

pub fn random_game(rules: &'static Rules, seed: u64, entries: usize) -> Vec<Match> {
    let mut noise = Noise::new(seed);
    played(&Invitation::new(rules, seed.to_be_bytes()), entries, |view| noise.turn(view.position()))
}

fn bots_turn(position: &Position, seed: u64) -> String {
    pbm::bot::choose(position, seed << 16 | position.turns() as u64, |nodes| nodes >= 500)
        .unwrap()
        .to_string()
}

/// Of 21 games that the bot plays against itself, the one of median length.
pub fn usual_game(rules: &'static Rules) -> Vec<Match> {
    let game = |seed: u64| {
        played(&Invitation::new(rules, seed.to_be_bytes()), usize::MAX, |view| {
            bots_turn(view.position(), seed)
        })
    };
    let mut games: Vec<Vec<Match>> = (0..21).map(game).collect();
    games.sort_by_key(Vec::len);
    games.swap_remove(10)
}

/// 4,000 turns of Draughtagons. Each side shuffles a king to and fro, and now and then moves another piece.
pub fn longest_game() -> Vec<String> {
    let attempt = |seed| {
        let mut position = Position::new(&pbm::games::DRAUGHTAGONS, &[], false).unwrap();
        let (mut noise, mut turns) = (Noise::new(seed), Vec::<String>::new());
        while position.outcome().is_none() {
            // Only a king can take a step back.
            let own_steps =
                turns.iter().rev().skip(1).step_by(2).take(3).filter_map(|turn| turn.split_once('-'));
            let mut returns =
                own_steps.map(|(from, to)| format!("{to}-{from}")).filter(|_| turns.len() % 40 >= 2);
            let turn = returns
                .find(|back| position.clone().play(back).is_ok())
                .unwrap_or_else(|| noise.turn(&position));
            position.play(&turn).unwrap();
            turns.push(turn);
        }
        turns
    };
    (0..2000).map(attempt).find(|turns| turns.len() == 4000).expect("one game lasts that long")
}

pub fn signed(turns: &[String]) -> Match {
    let start = Match::start(&Invitation::new(&pbm::games::DRAUGHTAGONS, [0; 8]), &key(0), [0; 16]).unwrap();
    turns
        .iter()
        .enumerate()
        .fold(start, |game, (index, turn)| game.play(&key(index % 2), turn, [1; 16]).unwrap())
}

/// A game of Homebase in which each side builds scouts, and moves every one of them on every turn.
pub fn war_of_large_armies(entries: usize) -> Vec<Match> {
    played(&Invitation::new(&pbm::games::HOMEBASE, [2; 8]), entries, march_of_every_unit)
}
