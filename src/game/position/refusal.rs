//! What a person is told when a move is refused.

use super::Position;
use crate::game::{Orders, Phase};
use crate::notation::{Cell, Entry, Intent, NotationError, Order, Path, Step, either, excerpt, nearest_word};
use crate::scene::Layout;

/// A refused move. The message names the order, the rule that it breaks and what can be done instead.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct IllegalMove {
    message: String,
    intent: Option<Intent>,
}

impl IllegalMove {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), intent: None }
    }

    /// What was meant, if that was no move: "undo" is [`Intent::TakeBack`], and "resing" is [`Intent::Resign`].
    #[doc(hidden)]
    pub fn intent(&self) -> Option<Intent> {
        self.intent
    }
}

impl From<NotationError> for IllegalMove {
    fn from(error: NotationError) -> Self {
        Self::new(format!("{error}."))
    }
}

/// What a word that is not legal may have been meant for.
#[derive(Clone, Copy)]
enum Meant<'a> {
    Order(&'a str),
    Intent(Intent),
}

impl Position {
    pub(super) fn malformed(&self, error: &NotationError) -> IllegalMove {
        IllegalMove::new(format!("{error}.{}", self.example()))
    }

    /// A refusal that names the word that was meant, if the text has a word that is near one.
    pub(super) fn near_miss(&self, typed: &str) -> Option<IllegalMove> {
        let legal = self.legal_words();
        let small = typed.to_ascii_lowercase();
        let words: Vec<&str> =
            small.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let known = || {
            let orders = legal.iter().map(|word| (word.as_str(), Meant::Order(word)));
            let intents = Intent::WORDS
                .iter()
                .flat_map(|&(intent, words)| words.iter().map(move |&word| (word, Meant::Intent(intent))));
            orders.chain(intents)
        };
        let is_in_its_place = |word: &str| word == "offer" || legal.iter().any(|legal| legal == word);
        let mut strays = words.iter().filter(|word| !is_in_its_place(word));
        let two_words =
            |pair: &[&str]| known().find(|(word, _)| *word == pair.concat()).map(|(_, meant)| meant);
        let meant = words
            .windows(2)
            .find_map(two_words)
            .or_else(|| strays.find_map(|word| nearest_word(word, known())))?;
        let (advice, intent) = match meant {
            Meant::Order(word) => (format!("Did you mean {word}?"), None),
            Meant::Intent(Intent::OfferDraw) if self.offered => {
                (self.way_to(Intent::Accept), Some(Intent::Accept))
            }
            Meant::Intent(intent) => (self.way_to(intent), Some(intent)),
        };
        Some(IllegalMove {
            message: format!("\"{}\" is not a move. {advice}", excerpt(typed.trim())),
            intent,
        })
    }

    fn way_to(&self, intent: Intent) -> String {
        match intent {
            Intent::Resign => "To give the game up, type just: resign".to_owned(),
            Intent::Accept | Intent::OfferDraw if self.setup.is_solo() => {
                "A solo game has no one to offer a draw to. To end it, type: resign".to_owned()
            }
            Intent::Accept if self.offered => "To agree to the draw, type just: accept".to_owned(),
            Intent::Accept => "The word accept agrees to a draw, but none is on offer.".to_owned(),
            Intent::OfferDraw => {
                let offer = |order: &Order| format!(", as in {}+offer", self.in_words(order));
                let example = self.orders().last().map_or(String::new(), offer);
                format!("To offer a draw, add the word offer to your move{example}.")
            }
            Intent::TakeBack => "To change a move that you have sent, ask for a take-back.".to_owned(),
            Intent::Rematch => "To play the same opponent again, start a rematch.".to_owned(),
            Intent::Hint => format!("The bot can suggest one.{}", self.example()),
            Intent::Help => format!("{}{}", self.rules.brief(), self.example()).trim().to_owned(),
        }
    }

    #[cold]
    pub(super) fn no_turn_now(&self) -> IllegalMove {
        IllegalMove::new(match self.phase() {
            Phase::Over(_) => format!("The game is over: {}.", self.ending()),
            _ => "The dice must be rolled first.".to_owned(),
        })
    }

    #[cold]
    pub(super) fn refusal(&self, order: &Order, is_first_order: bool) -> IllegalMove {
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
        IllegalMove::new(format!("{}: {reason}", self.in_words(order)))
    }

    /// What the piece that an order names can do.
    fn alternatives(&self, order: &Order) -> String {
        let Some(start) = order.path().map(|path| path.start()) else { return self.example() };
        // Where turns are said in words, the cells that one could go to would tell nobody anything.
        if self.orders().last().is_some_and(|order| self.game.in_words(order).is_some()) {
            return self.example();
        }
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
            let whole = captures.iter().map(|&step| self.completed(Path::at(start).then(step)));
            ways.push(format!("play {}", either(whole)));
        }
        match ways[..] {
            [] if next.complete => format!(" {start} alone is legal."),
            [] => self.example(),
            _ => format!(" From {start} it can {}.", ways.join(", or ")),
        }
    }

    /// A legal order that begins with this path, and goes on only where it may not stop.
    fn completed(&self, path: Path) -> Path {
        let next = Orders::after(self.game(), path.steps());
        match next.steps.first() {
            Some(&step) if !next.complete => self.completed(path.then(step)),
            _ => path,
        }
    }

    pub(super) fn example(&self) -> String {
        self.orders()
            .last()
            .map_or(String::new(), |order| format!(" One legal move is {}.", self.in_words(order)))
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
