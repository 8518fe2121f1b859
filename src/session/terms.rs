//! The terms of a new game, as a form to fill in.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde::Serialize;

use super::builder::cycled;
use crate::bot::Level;
use crate::game::{OptionSpec, Position, Rules, Side};
use crate::log::Mode;
use crate::referee::Invitation;
use crate::scene::{Pace, Scene};

/// Games in the order to offer them: the postal rules, the games that have no others, and then the classic rules.
pub fn in_menu_order(games: &[&'static Rules]) -> Vec<&'static Rules> {
    let mut games = games.to_vec();
    games.sort_by_key(|rules| (rules.postal().is_some(), rules.classic().is_none()));
    games
}

/// How a game runs against the clock, if it can.
fn pace_of(rules: &'static Rules) -> Option<Pace> {
    Position::new(rules, &[], true).ok()?.scene().pace
}

/// The terms for playing against the clock, or `None` if the game has no timed version. Options that are given
/// stay as they are.
pub(crate) fn timed_invitation(mut invitation: Invitation) -> Option<Invitation> {
    invitation.mode = Mode::Solo;
    for &(name, value) in pace_of(invitation.rules)?.options {
        if !invitation.options.iter().any(|(given, _)| given.eq_ignore_ascii_case(name)) {
            invitation.options.push((name.to_owned(), value.to_owned()));
        }
    }
    Some(invitation)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Opponent {
    Bot,
    Friend,
    Hotseat,
    Nobody,
    Clock,
}

impl Opponent {
    const ALL: [Self; 5] = [Self::Bot, Self::Friend, Self::Hotseat, Self::Nobody, Self::Clock];

    fn name(self) -> &'static str {
        ["the bot", "a friend", "hotseat", "solo", "timed solo"][self as usize]
    }

    fn mode(self) -> Mode {
        [Mode::Bot, Mode::TwoPlayer, Mode::Hotseat, Mode::Solo, Mode::Solo][self as usize]
    }
}

#[derive(Debug, Clone, Copy)]
enum Topic {
    Opponent,
    Level,
    Side,
    Option(usize),
}

/// One line of the form. In JSON it has `name`, `value`, and either `choices` or the `bounds` of a number.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
pub struct Term {
    pub(crate) name: &'static str,
    pub(crate) value: String,
    choices: Vec<String>,
    bounds: Option<(u32, u32)>,
}

/// Who plays a new game, and with what options. It offers only what the game can be started with.
#[derive(Debug, Clone)]
pub struct Terms {
    rules: &'static Rules,
    opponent: Opponent,
    level: Level,
    side: Side,
    /// For each of the game's options, the value that the player has chosen.
    chosen: Vec<Option<String>>,
}

impl Terms {
    /// A game against the bot at its normal level.
    pub fn new(rules: &'static Rules) -> Self {
        let chosen = vec![None; rules.options().len()];
        Self { rules, opponent: Opponent::Bot, level: Level::Normal, side: Side::First, chosen }
    }

    /// The same form, for a game by message.
    pub fn with_friend(self) -> Self {
        Self { opponent: Opponent::Friend, ..self }
    }

    /// The same form, with the bot at this level.
    pub(crate) fn with_level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// Which game it is.
    pub fn rules(&self) -> &'static Rules {
        self.rules
    }

    /// Whether to play it against the clock.
    pub fn is_timed(&self) -> bool {
        self.opponent == Opponent::Clock
    }

    /// How well the bot is to play, in a game against it.
    pub fn level(&self) -> Option<Level> {
        (self.opponent == Opponent::Bot).then_some(self.level)
    }

    /// The game to start, with this seed for its dice.
    pub fn invitation(&self, seed: [u8; 8]) -> Invitation {
        let side = if self.may_move_second() { self.side } else { Side::First };
        Invitation { seed, ..self.invitation_for(self.opponent, side) }
    }

    fn invitation_for(&self, opponent: Opponent, side: Side) -> Invitation {
        let mut invitation = Invitation::new(self.rules, [0; 8]);
        invitation.mode = opponent.mode();
        invitation.side = side;
        for (option, value) in self.rules.options().iter().zip(&self.chosen) {
            invitation.options.extend(value.clone().map(|value| (option.name().to_owned(), value)));
        }
        match opponent {
            Opponent::Clock => timed_invitation(invitation.clone()).unwrap_or(invitation),
            _ => invitation,
        }
    }

    fn opponents(&self) -> Vec<Opponent> {
        let suits = |&opponent: &Opponent| match opponent {
            Opponent::Clock => pace_of(self.rules).is_some(),
            _ => self.invitation_for(opponent, Side::First).check().is_ok(),
        };
        Opponent::ALL.into_iter().filter(suits).collect()
    }

    fn may_move_second(&self) -> bool {
        self.invitation_for(self.opponent, Side::Second).check().is_ok()
    }

    fn topics(&self) -> Vec<Topic> {
        let mut topics = vec![Topic::Opponent];
        topics.extend(self.level().map(|_| Topic::Level));
        topics.extend(self.may_move_second().then_some(Topic::Side));
        topics.extend((0..self.chosen.len()).map(Topic::Option));
        topics
    }

    fn side_choice(&self, side: Side) -> String {
        format!("{}, {}", self.rules.side_name(side), ["1st", "2nd"][side.index()])
    }

    fn value_of(&self, option: &OptionSpec) -> String {
        let given = self.invitation_for(self.opponent, Side::First).options;
        let value = given.into_iter().find(|(name, _)| name == option.name());
        value.map_or_else(|| option.default_value().to_owned(), |(_, value)| value)
    }

    fn term(&self, topic: Topic) -> Term {
        let among =
            |name, value: &str, choices| Term { name, value: value.to_owned(), choices, bounds: None };
        match topic {
            Topic::Opponent => {
                let names = self.opponents().into_iter().map(|opponent| opponent.name().to_owned());
                among("play", self.opponent.name(), names.collect())
            }
            Topic::Level => {
                among("level", self.level.name(), Level::ALL.map(|level| level.to_string()).into())
            }
            Topic::Side => among(
                "you are",
                &self.side_choice(self.side),
                Side::BOTH.map(|it| self.side_choice(it)).into(),
            ),
            Topic::Option(index) => {
                let option = &self.rules.options()[index];
                let choices = if option.bounds().is_some() { &[] } else { option.choices() };
                let choices = choices.iter().map(ToString::to_string).collect();
                Term { bounds: option.bounds(), ..among(option.name(), &self.value_of(option), choices) }
            }
        }
    }

    /// The lines of the form. The first, the opponent, decides which others there are.
    pub fn rows(&self) -> Vec<Term> {
        self.topics().into_iter().map(|topic| self.term(topic)).collect()
    }

    /// Gives a row one of its choices, or a number within its bounds. Any other value changes nothing.
    pub fn set(&mut self, row: usize, value: &str) {
        let Some(&topic) = self.topics().get(row) else { return };
        let term = self.term(topic);
        let choice = term.choices.iter().position(|choice| choice == value);
        let is_within =
            |(least, most)| value.parse().is_ok_and(|number: u32| (least..=most).contains(&number));
        match (topic, choice) {
            (Topic::Opponent, Some(index)) => self.opponent = self.opponents()[index],
            (Topic::Level, Some(index)) => self.level = Level::ALL[index],
            (Topic::Side, Some(index)) => self.side = Side::BOTH[index],
            (Topic::Option(index), _) if choice.is_some() || term.bounds.is_some_and(is_within) => {
                self.chosen[index] = Some(value.to_owned());
            }
            _ => {}
        }
    }

    /// Gives a row its next value, or the one before.
    pub(crate) fn step(&mut self, row: usize, forwards: bool) {
        let Some(term) = self.rows().into_iter().nth(row) else { return };
        let present = term.choices.iter().position(|choice| *choice == term.value);
        match (present, term.value.parse::<i64>()) {
            (Some(index), _) => self.set(row, &term.choices[cycled(index, term.choices.len(), forwards)]),
            (None, Ok(number)) => self.set(row, &(number + if forwards { 1 } else { -1 }).to_string()),
            (None, Err(_)) => {}
        }
    }

    /// A sentence or two on what has been chosen.
    pub fn about(&self) -> String {
        let by_message = "Each turn gives you a message to send by mail or chat.";
        match (self.opponent, self.level, self.rules.postal()) {
            (Opponent::Bot, Level::Easy, _) => "The bot grabs what it can, like a beginner.",
            (Opponent::Bot, Level::Normal, _) => "The bot sees your next move coming, and no more.",
            (Opponent::Bot, Level::Hard, _) => "The bot looks as far ahead as it can.",
            (Opponent::Friend, _, Some(postal)) => {
                return format!(
                    "{by_message} {} is better for that, since it is shorter and fairer.",
                    postal.title()
                );
            }
            (Opponent::Friend, _, None) => by_message,
            (Opponent::Hotseat, ..) => "Two people take turns at this screen.",
            (Opponent::Nobody, ..) => "You play alone.",
            (Opponent::Clock, ..) => "You play alone, and a shrinking bar ends each turn.",
        }
        .to_owned()
    }

    /// How such a game might start. Its rolls are only an example.
    pub fn sample(&self) -> Scene {
        let invitation = self.invitation([0; 8]);
        let options: Vec<_> = invitation.options.iter().map(|(name, value)| (&**name, &**value)).collect();
        let mut position = Position::new(self.rules, &options, invitation.mode == Mode::Solo)
            .expect("the form takes only values that the game does");
        let mut dice = ChaCha8Rng::seed_from_u64(1);
        position.roll(&mut |bound| dice.next_u32() % bound);
        position.scene()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{ALL, OFLAMERON, WINDMILLS};

    #[test]
    fn only_a_game_with_a_pace_is_timed_and_a_given_length_stays() {
        assert!(timed_invitation(Invitation::new(&WINDMILLS, [7; 8])).is_none());
        let mut terms = Invitation::new(&OFLAMERON, [7; 8]);
        terms.options.push(("turns".to_owned(), "40".to_owned()));
        assert_eq!(timed_invitation(terms.clone()).unwrap().options, terms.options);
    }

    #[test]
    fn every_choice_of_the_form_can_be_started() {
        for &rules in ALL {
            let mut terms = Terms::new(rules);
            for _ in 0..5 {
                terms.step(0, true);
                for (row, forwards) in (1..terms.rows().len()).flat_map(|row| [(row, false), (row, true)]) {
                    for _ in 0..3 {
                        terms.step(row, forwards);
                        assert_eq!(terms.invitation([0; 8]).check(), Ok(()), "{terms:?}");
                        assert!(crate::render::text(&terms.sample()).lines().count() > 2);
                    }
                }
            }
        }
    }
}
