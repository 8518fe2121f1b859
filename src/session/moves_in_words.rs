//! Moves that are not on the board, told so that a player who knows no notation can find them there.

use super::Session;
use super::screen::capitalised;
use super::sentences::listed;
use crate::game::{Phase, Position};
use crate::notation::{Entry, Order, Path};
use crate::referee::{Trial, View};
use crate::scene::Controls;

/// The forms of a verb, in the order in which they are given below.
#[derive(Clone, Copy)]
enum Form {
    Plain,
    ThirdPerson,
    Past,
}

type Clause = ([&'static str; 3], String);

const MOVE: [&str; 3] = ["move", "moves", "moved"];

fn clauses_of_path(path: &Path, position: &Position) -> Vec<Clause> {
    let scene = position.scene();
    let mut cells: Vec<String> = path.steps().iter().map(|step| step.cell.to_string()).collect();
    // A piece that is taken where it stands is named last. The last cell of a jump is empty.
    let victim = path.target().filter(|&cell| cell != path.start() && scene.piece_at(cell).is_some());
    cells.truncate(cells.len() - usize::from(victim.is_some()));
    let is_jump = victim.is_none() && path.target().is_some();
    let way = match (&cells[..], scene.controls) {
        (_, Controls::Dial) => (["turn", "turns", "turned"], format!(" {}", position.in_words(path))),
        ([cell], Controls::Slider | Controls::March) => (["stand", "stands", "stood"], format!(" on {cell}")),
        ([cell], _) => (["place", "places", "placed"], format!(" a piece on {cell}")),
        _ if is_jump => (["jump", "jumps", "jumped"], format!(" from {}", cells.join(" to "))),
        _ => (MOVE, format!(" from {}", cells.join(" to "))),
    };
    let strike = match scene.controls {
        Controls::March => ["attack", "attacks", "attacked"],
        _ => ["take", "takes", "took"],
    };
    [way].into_iter().chain(victim.map(|cell| (strike, format!(" the piece on {cell}")))).collect()
}

fn clauses_of(entry: &Entry, position: &Position) -> Vec<Clause> {
    let of_order = |order: &Order| match (order.path(), order.to_string()) {
        (Some(path), _) => clauses_of_path(path, position),
        (None, word) if word == "pass" => vec![(["pass", "passes", "passed"], String::new())],
        (None, word) => vec![(["choose", "chooses", "chose"], format!(" \"{word}\""))],
    };
    match entry {
        Entry::Turn(turn) => {
            let offer = turn.offer.then(|| (["offer", "offers", "offered"], " a draw".to_owned()));
            turn.orders.iter().flat_map(of_order).chain(offer).collect()
        }
        Entry::Resign => vec![(["resign", "resigns", "resigned"], String::new())],
        Entry::Accept => vec![(["accept", "accepts", "accepted"], " the draw".to_owned())],
        Entry::Join | Entry::Reveal => vec![(MOVE, String::new())],
    }
}

/// "jumps from E5 to G7 and offers a draw"
fn predicate(entry: &Entry, position: &Position, form: Form) -> String {
    let words = |(verb, rest): Clause| verb[form as usize].to_owned() + &rest;
    listed(&clauses_of(entry, position).into_iter().map(words).collect::<Vec<_>>())
}

impl Session {
    /// "you move from G7 to F6". It takes the trial on by that move.
    fn tell_and_play(&self, entry: &Entry, trial: &mut Trial) -> String {
        let view = trial.view();
        let position = view.position();
        let (subject, form) = match position.phase() {
            Phase::Turn(side) if self.own_side() == Some(side) => ("you", Form::Plain),
            Phase::Turn(side) => (position.rules().side_name(side), Form::ThirdPerson),
            _ => ("the next player", Form::ThirdPerson),
        };
        let told = format!("{subject} {}", predicate(entry, position, form));
        // Only the words of later moves depend on it.
        let _ = trial.play(&entry.to_string());
        told
    }

    /// A sentence for the player's own move if it is still to be made, and then one for each conditional line.
    pub(super) fn conditions_in_words(&self, own_move: Option<&Entry>, lines: &[Vec<Entry>]) -> Vec<String> {
        let mut start = self.game.view().trial();
        let first = own_move.map(|entry| capitalised(&self.tell_and_play(entry, &mut start)) + " now.");
        let line_in_words = |line: &Vec<Entry>| {
            let mut trial = start.clone();
            let exchange = |(index, pair): (usize, &[Entry; 2])| {
                let [condition, answer] = pair.each_ref().map(|entry| self.tell_and_play(entry, &mut trial));
                format!("{} {condition}, {answer}.", if index == 0 { "If" } else { "After that, if" })
            };
            line.as_chunks().0.iter().enumerate().map(exchange).collect::<Vec<_>>().join(" ")
        };
        first.into_iter().chain(lines.iter().map(line_in_words)).collect()
    }

    /// The take-back request that waits for a decision, if this player makes it or decides it.
    pub(super) fn takeback_in_words(&self) -> Option<String> {
        let takeback = self.game.takeback()?;
        let before: View = takeback.request.view_at(takeback.turn - 1)?;
        let old = predicate(&takeback.old, before.position(), Form::Past);
        let new = predicate(&takeback.new, before.position(), Form::Plain);
        let [asks, who] = if takeback.is_mine { ["You ask", "You"] } else { ["Your opponent asks", "They"] };
        Some(format!("{asks} to take back turn {}. {who} {old}, and want to {new} instead.", takeback.turn))
    }
}
