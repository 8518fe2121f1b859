mod refusal;
mod typed;

use std::fmt;
use std::sync::Arc;

pub use refusal::IllegalMove;

use super::{Choices, Dice, Game, Orders, Outcome, Phase, Rules, Setup, SetupError, Side, Solo, Story};
use crate::notation::{Entry, NotationError, Order, Step};
use crate::scene::Scene;

/// A game that this turn has not ended is a draw.
const LAST_TURN: usize = 4000;

/// An ending that every game has.
#[derive(Debug, Clone, Copy)]
enum SharedEnding {
    Resigned(Side),
    BothResigned,
    Agreed,
    OutOfTurns,
}

/// A game in progress, with the turn count, `resign`, `offer` and `accept`. It knows nothing of keys or logs.
#[derive(Clone)]
pub struct Position {
    rules: &'static Rules,
    setup: Arc<Setup>,
    game: Box<dyn Game>,
    turns: usize,
    offered: bool,
    shared_ending: Option<SharedEnding>,
}

impl Position {
    /// The start of a game. Options that are not given have their defaults.
    pub fn new(rules: &'static Rules, options: &[(&str, &str)], solo: bool) -> Result<Self, SetupError> {
        Ok(Self::start(rules, Setup::new(rules, options, solo)?))
    }

    pub(crate) fn start(rules: &'static Rules, setup: Setup) -> Self {
        Self {
            rules,
            game: (rules.start)(&setup),
            setup: Arc::new(setup),
            turns: 0,
            offered: false,
            shared_ending: None,
        }
    }

    #[cfg(test)]
    pub(crate) fn set(rules: &'static Rules, game: impl Game + 'static, solo: bool) -> Self {
        Self { game: Box::new(game), ..Self::new(rules, &[], solo).unwrap() }
    }

    /// Which game this is.
    pub fn rules(&self) -> &'static Rules {
        self.rules
    }

    pub(crate) fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(crate) fn game(&self) -> &dyn Game {
        self.game.as_ref()
    }

    /// What comes next.
    #[inline]
    pub fn phase(&self) -> Phase {
        match self.shared_ending {
            None => self.game.phase(),
            Some(SharedEnding::Resigned(_)) if self.is_unopposed() => Phase::Over(Outcome::Finished),
            Some(SharedEnding::Resigned(side)) => Phase::Over(Outcome::Won(side.other())),
            Some(SharedEnding::BothResigned | SharedEnding::Agreed | SharedEnding::OutOfTurns) => {
                Phase::Over(Outcome::Draw)
            }
        }
    }

    /// Whether the game has a first side only.
    pub(crate) fn is_unopposed(&self) -> bool {
        self.setup.is_solo() && self.rules.solo == Solo::ForScore
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.phase() {
            Phase::Over(outcome) => Some(outcome),
            _ => None,
        }
    }

    /// Why a game that is over ended, as a clause.
    pub(crate) fn ending(&self) -> String {
        match self.shared_ending {
            None => self.game.ending(),
            Some(SharedEnding::Resigned(side)) => format!("{} resigned", self.rules.side_name(side)),
            Some(SharedEnding::BothResigned) => "both players resigned".to_owned(),
            Some(SharedEnding::Agreed) => "both players agreed".to_owned(),
            Some(SharedEnding::OutOfTurns) => "4,000 turns have been played".to_owned(),
        }
    }

    /// How many turns have been played.
    pub fn turns(&self) -> usize {
        self.turns
    }

    pub(crate) fn draw_offered(&self) -> bool {
        self.offered && self.outcome().is_none()
    }

    fn takes_orders(&self) -> bool {
        matches!(self.phase(), Phase::Turn(_) | Phase::MidTurn(_))
    }

    /// The legal orders, words first and then in reading order. `resign`, `offer` and `accept` are not listed.
    pub fn orders(&self) -> Vec<Order> {
        if self.takes_orders() { Orders::sorted(self.game()) } else { Vec::new() }
    }

    /// How a legal order can go on after these steps.
    pub(crate) fn choices_after(&self, steps: &[Step]) -> Choices {
        if self.takes_orders() { Orders::after(self.game(), steps) } else { Choices::default() }
    }

    /// An order, a turn or an entry in canonical spelling, as a person should read it. [`Self::resolve`] takes
    /// these words back. In most games they are the canonical spelling itself.
    pub fn in_words(&self, canonical: &dyn fmt::Display) -> String {
        let words = |order: &str| {
            order
                .parse()
                .ok()
                .and_then(|order| self.game.in_words(&order))
                .unwrap_or_else(|| order.to_owned())
        };
        canonical.to_string().split('+').map(words).collect::<Vec<_>>().join("+")
    }

    /// What there is to see.
    pub fn scene(&self) -> Scene {
        self.game.scene()
    }

    /// Takes the roll that the game waits for, if it waits for one.
    pub fn roll(&mut self, dice: &mut dyn Dice) {
        self.roll_telling(dice, &mut Story::unheard());
    }

    pub(crate) fn roll_telling(&mut self, dice: &mut dyn Dice, story: &mut Story) {
        while self.phase() == Phase::Dice {
            self.game.roll(dice, story);
        }
    }

    /// Checks and plays one whole turn in canonical notation. A refused turn changes nothing.
    pub fn play(&mut self, turn: &str) -> Result<(), IllegalMove> {
        let story = &mut Story::unheard();
        if let Some(entry) = Entry::of_keyword(turn) {
            return self.enter(&entry, story);
        }
        let (orders, offer) = Entry::split_move(turn);
        // One order is checked before it changes anything, so only a longer turn needs a copy.
        if !turn.as_bytes().contains(&b'+') {
            return self.play_orders(orders, offer, story);
        }
        let mut next = self.clone();
        next.play_orders(orders, offer, story)?;
        *self = next;
        Ok(())
    }

    /// Checks and plays an entry. A refusal may leave a turn of several orders half played.
    pub(crate) fn enter(&mut self, entry: &Entry, story: &mut Story) -> Result<(), IllegalMove> {
        let Phase::Turn(side) = self.phase() else { return Err(self.no_turn_now()) };
        let ending = match entry {
            Entry::Turn(turn) => {
                return self.play_orders(turn.orders.iter().copied().map(Ok), turn.offer, story);
            }
            Entry::Resign => SharedEnding::Resigned(side),
            Entry::Accept if self.offered => SharedEnding::Agreed,
            Entry::Accept | Entry::Join | Entry::Reveal => {
                return Err(self.refusal(&Order::word(&entry.to_string()), true));
            }
        };
        self.shared_ending = Some(ending);
        self.finish_turn(false, story);
        Ok(())
    }

    #[inline]
    fn play_orders(
        &mut self,
        orders: impl Iterator<Item = Result<Order, NotationError>>,
        offer: bool,
        story: &mut Story,
    ) -> Result<(), IllegalMove> {
        if !matches!(self.phase(), Phase::Turn(_)) {
            return Err(self.no_turn_now());
        }
        if offer && self.setup.is_solo() {
            return Err(IllegalMove::new("offer: a solo game has no one to offer a draw to.".to_owned()));
        }
        let mut is_first = true;
        for order in orders {
            let order = order?;
            if !(self.is_open(is_first) && Orders::allows(self.game(), &order)) {
                return Err(self.refusal(&order, is_first));
            }
            self.game.play(&order, story);
            is_first = false;
        }
        if is_first {
            return Err(IllegalMove::new(format!("You gave no move.{}", self.example())));
        }
        self.finish_turn(offer, story);
        Ok(())
    }

    /// Ends the game by resignations that are no entries, whatever it waits for. Two of them draw.
    pub(crate) fn resign_out_of_turn(&mut self, sides: &[Side]) {
        match *sides {
            [] => {}
            [side] => self.shared_ending = Some(SharedEnding::Resigned(side)),
            _ => self.shared_ending = Some(SharedEnding::BothResigned),
        }
    }

    fn is_open(&self, is_first_order: bool) -> bool {
        is_first_order || matches!(self.game.phase(), Phase::MidTurn(_))
    }

    /// Carries out an order that is known to be legal, and leaves the turn unfinished.
    pub(crate) fn give(&mut self, order: &Order, story: &mut Story) {
        self.game.play(order, story);
    }

    pub(crate) fn finish_turn(&mut self, offer: bool, story: &mut Story) {
        if matches!(self.game.phase(), Phase::MidTurn(_)) {
            self.game.end_turn(story);
        }
        self.turns += 1;
        self.offered = offer;
        if self.turns == LAST_TURN && self.outcome().is_none() {
            self.shared_ending = Some(SharedEnding::OutOfTurns);
        }
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} after {} turns", self.rules.name, self.turns)
    }
}
