use std::fmt;
use std::sync::Arc;

use super::{Choices, Dice, Game, Orders, Outcome, Phase, Rules, Setup, SetupError, Side, Solo, Story};
use crate::notation::{Cell, Entry, NotationError, Order, Step, Turn, either};
use crate::scene::{Layout, Scene};

/// A game that this turn has not ended is a draw.
const LAST_TURN: usize = 4000;

/// A refused move. The message names the order, the rule that it breaks and what can be done instead.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct IllegalMove(pub(crate) String);

impl IllegalMove {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}

impl From<NotationError> for IllegalMove {
    fn from(error: NotationError) -> Self {
        Self::new(format!("{error}."))
    }
}

/// An ending that every game has.
#[derive(Debug, Clone, Copy)]
enum Called {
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
    called: Option<Called>,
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
            called: None,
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
        match self.called {
            None => self.game.phase(),
            Some(Called::Resigned(_)) if self.is_unopposed() => Phase::Over(Outcome::Finished),
            Some(Called::Resigned(side)) => Phase::Over(Outcome::Won(side.other())),
            Some(Called::BothResigned | Called::Agreed | Called::OutOfTurns) => Phase::Over(Outcome::Draw),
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
        match self.called {
            None => self.game.ending(),
            Some(Called::Resigned(side)) => format!("{} resigned", self.rules.side_name(side)),
            Some(Called::BothResigned) => "both players resigned".to_owned(),
            Some(Called::Agreed) => "both players agreed".to_owned(),
            Some(Called::OutOfTurns) => "4,000 turns have been played".to_owned(),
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
        let mut orders = if self.takes_orders() { Orders::all(self.game()) } else { Vec::new() };
        orders.sort_unstable();
        orders
    }

    /// How a legal order can go on after these steps.
    pub(crate) fn choices_after(&self, steps: &[Step]) -> Choices {
        if self.takes_orders() { Orders::after(self.game(), steps) } else { Choices::default() }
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
        self.called = Some(match entry {
            Entry::Turn(turn) => {
                return self.play_orders(turn.orders.iter().copied().map(Ok), turn.offer, story);
            }
            Entry::Resign => Called::Resigned(side),
            Entry::Accept if self.offered => Called::Agreed,
            Entry::Accept | Entry::Join | Entry::Reveal => {
                return Err(self.refusal(&Order::word(&entry.to_string()), true));
            }
        });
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
            return Err(IllegalMove("offer: a solo game has no one to offer a draw to.".to_owned()));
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
            return Err(IllegalMove(format!("A turn needs an order.{}", self.example())));
        }
        self.finish_turn(offer, story);
        Ok(())
    }

    /// Ends the game by resignations that are no entries, whatever it waits for. Two of them draw.
    pub(crate) fn resign_out_of_turn(&mut self, sides: &[Side]) {
        match *sides {
            [] => {}
            [side] => self.called = Some(Called::Resigned(side)),
            _ => self.called = Some(Called::BothResigned),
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
            self.called = Some(Called::OutOfTurns);
        }
    }

    /// Checks a turn as a person types it, and gives its canonical spelling for [`Self::play`].
    pub fn resolve(&self, typed: &str) -> Result<String, IllegalMove> {
        let canonical = self.begin_turn(typed)?.0.to_string();
        self.clone().play(&canonical)?;
        Ok(canonical)
    }

    /// Carries out typed orders on a copy, and leaves the turn unfinished.
    pub(crate) fn begin_turn(&self, typed: &str) -> Result<(Turn, Self), IllegalMove> {
        if !matches!(self.phase(), Phase::Turn(_)) {
            return Err(self.no_turn_now());
        }
        let mut turn =
            Turn::typed(typed).map_err(|error| IllegalMove(format!("{error}.{}", self.example())))?;
        let mut next = self.clone();
        if turn.orders.is_empty() {
            return Err(self.refusal(&Order::word("offer"), true));
        }
        if matches!(turn.clone().into(), Entry::Resign | Entry::Accept) {
            return Ok((turn, next));
        }
        for (index, order) in turn.orders.iter_mut().enumerate() {
            let meant = next.is_open(index == 0).then(|| next.meant_by(order)).flatten();
            *order = meant.ok_or_else(|| next.refusal(order, index == 0))?;
            next.give(order, &mut Story::unheard());
        }
        Ok((turn, next))
    }

    /// The one legal order that a typed order can mean.
    fn meant_by(&self, typed: &Order) -> Option<Order> {
        let game = self.game();
        match typed {
            _ if Orders::allows(game, typed) => Some(*typed),
            Order::Word(word) => game.shorthand(word.as_str()).filter(|order| Orders::allows(game, order)),
            Order::Path(path) => <[Order; 1]>::try_from(Orders::like(game, path)).ok().map(|[order]| order),
        }
    }

    #[cold]
    fn no_turn_now(&self) -> IllegalMove {
        IllegalMove(match self.phase() {
            Phase::Over(_) => format!("The game is over: {}.", self.ending()),
            _ => "The dice must be rolled first.".to_owned(),
        })
    }

    #[cold]
    fn refusal(&self, order: &Order, is_first_order: bool) -> IllegalMove {
        let layout = self.scene().layout;
        let off_board =
            order.path().and_then(|path| path.steps().iter().find(|step| !layout.contains(step.cell)));
        let reason = match (Entry::of_keyword(&order.to_string()), off_board) {
            (Some(Entry::Accept), _) if !self.offered => {
                "no draw is on offer. It can be accepted only straight after an offer.".to_owned()
            }
            (Some(Entry::Resign | Entry::Accept), _) => "that is a whole turn, so give it alone.".to_owned(),
            _ if *order == Order::word("offer") => {
                format!("an offer is added to a turn: give your move, then \"offer\".{}", self.example())
            }
            (Some(Entry::Join | Entry::Reveal), _) => format!("the game waits for a turn.{}", self.example()),
            _ if !self.is_open(is_first_order) && self.outcome().is_some() => {
                "no order may follow the one that ends the game.".to_owned()
            }
            _ if !self.is_open(is_first_order) => {
                "the turn has ended with the order before it. Join the cells of one move with - or x."
                    .to_owned()
            }
            (_, Some(step)) => format!("{}{}", off_the_board(step.cell, layout), self.alternatives(order)),
            _ => format!("{}.{}", self.game.explain(order), self.alternatives(order)),
        };
        IllegalMove(format!("{order}: {reason}"))
    }

    /// What the piece that an order names can do.
    fn alternatives(&self, order: &Order) -> String {
        let Some(start) = order.path().map(|path| path.start()) else { return self.example() };
        let next = Orders::after(self.game(), &[Step { cell: start, takes: false }]);
        let (captures, steps): (Vec<Step>, Vec<Step>) = next.steps.iter().partition(|step| step.takes);
        let mut ways = Vec::new();
        if !steps.is_empty() {
            let goal = order.path().map_or(start, |path| path.end());
            let mut cells: Vec<Cell> = steps.iter().map(|step| step.cell).collect();
            if cells.len() > 12 {
                cells.sort_by_key(|cell| cell.steps_to(goal));
            }
            ways.push(format!("go to {}", either(cells)));
        }
        if !captures.is_empty() {
            ways.push(format!(
                "play {}",
                either(captures.iter().map(|step| format!("{start}x{}", step.cell)))
            ));
        }
        match ways[..] {
            [] if next.complete => format!(" {start} alone is legal."),
            [] => self.example(),
            _ => format!(" From {start} it can {}.", ways.join(", or ")),
        }
    }

    fn example(&self) -> String {
        self.orders().last().map_or(String::new(), |order| format!(" One legal move is {order}."))
    }
}

fn off_the_board(cell: Cell, layout: Layout) -> String {
    let (rows, columns) = layout.size();
    let corners = match layout {
        Layout::Hexagon { edge } => format!(", where row and column differ by at most {}", edge - 1),
        _ => String::new(),
    };
    format!("there is no cell {cell}. The board runs from A1 to {}{corners}.", Cell::new(rows, columns))
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} after {} turns", self.rules.name, self.turns)
    }
}
