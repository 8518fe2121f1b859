//! Trying out moves for both sides, from the present position or an earlier one. Nothing here signs.

use crate::game::IllegalMove;
use crate::notation::{Entry, Turn};
use crate::player::{OpenGame, TriedLine};
use crate::referee::{Trial, View};

/// Conditional moves that are ready to be signed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Conditions {
    /// The player's own move, unless it has been made already.
    pub own_move: Option<Entry>,
    /// Each is the opponent's move, the answer, and so on.
    pub lines: Vec<Vec<Entry>>,
}

pub struct Study {
    /// How many turns of the game come before the trial.
    origin: usize,
    /// How many the game has.
    present: usize,
    trial: Trial,
    /// The turns that have been stepped back over, the nearest last, and the origin that they belong to.
    undone: (usize, Vec<Entry>),
    /// Lines from the present position that have been set aside.
    kept: Vec<Vec<Entry>>,
    /// Whether a line from the present position starts with the player's own move.
    starts_with_own_move: bool,
    /// The line as the newest move that was tried left it, until it is taken to be kept.
    new_line: Option<TriedLine>,
}

impl Study {
    pub fn new(game: &OpenGame) -> Self {
        let view = game.view();
        let present = view.position().turns();
        Self {
            origin: present,
            present,
            trial: view.trial(),
            undone: (present, Vec::new()),
            kept: Vec::new(),
            starts_with_own_move: game.due().is_some(),
            new_line: None,
        }
    }

    pub fn view(&self) -> View<'_> {
        self.trial.view()
    }

    pub fn line(&self) -> Vec<Entry> {
        self.trial.turns().cloned().collect()
    }

    pub fn banner(&self) -> String {
        let place = match (self.origin, self.line().len()) {
            (origin, _) if origin == self.present => "Trying out moves".to_owned(),
            (0, 0) => "Looking back at the start".to_owned(),
            (origin, 0) => format!("Looking back at turn {origin} of {}", self.present),
            (origin, _) => format!("Trying out another move for turn {}", origin + 1),
        };
        let warning = if self.trial.has_made_up_rolls() { " The rolls are made up." } else { "" };
        format!("{place}. Nothing is played.{warning}")
    }

    pub fn play(&mut self, turn: &Turn) -> Result<(), IllegalMove> {
        self.trial.play(&turn.to_string())?;
        self.undone = (self.origin, Vec::new());
        self.new_line = TriedLine::of(&self.trial);
        Ok(())
    }

    pub fn take_new_line(&mut self) -> Option<TriedLine> {
        self.new_line.take()
    }

    /// Plays a line up to its first turn that is not legal. A real roll may have taken a made-up one's place.
    pub fn follow(&mut self, turns: &[String]) {
        let _ = turns.iter().try_for_each(|turn| self.trial.play(turn));
    }

    pub fn go_to(&mut self, game: &OpenGame, turns: usize) {
        self.origin = turns.min(self.present);
        let past = if self.origin < self.present { game.view_at(self.origin) } else { None };
        self.trial = past.unwrap_or_else(|| game.view()).trial();
        // A line that branches off in the past would stand in the way of the game's own turns.
        if self.undone.0 < self.present {
            self.undone.1.clear();
        }
    }

    pub fn has_earlier(&self) -> bool {
        self.origin > 0 || self.trial.turns().next().is_some()
    }

    pub fn step_back(&mut self, game: &OpenGame) {
        match self.trial.undo() {
            Some(entry) => self.undone.1.push(entry),
            None => self.go_to(game, self.origin.saturating_sub(1)),
        }
    }

    fn can_redo(&self) -> bool {
        self.undone.0 == self.origin && !self.undone.1.is_empty()
    }

    pub fn has_later(&self) -> bool {
        self.can_redo() || (self.origin < self.present && self.trial.turns().next().is_none())
    }

    pub fn step_forward(&mut self, game: &OpenGame) -> Result<(), IllegalMove> {
        if self.can_redo() {
            let entry = self.undone.1.pop();
            return entry.map_or(Ok(()), |entry| self.trial.play(&entry.to_string()));
        }
        if self.has_later() {
            self.go_to(game, self.origin + 1);
        }
        Ok(())
    }

    fn own_moves(&self) -> usize {
        self.starts_with_own_move.into()
    }

    /// The line on the board up to the player's last answer in it, if it has one.
    fn answered_line(&self) -> Option<Vec<Entry>> {
        let mut line = self.line();
        let exchanges = line.len().checked_sub(self.own_moves())? / 2;
        line.truncate(self.own_moves() + 2 * exchanges);
        (self.origin == self.present && exchanges > 0).then_some(line)
    }

    pub fn can_keep_line(&self) -> bool {
        self.answered_line().is_some()
    }

    /// Sets the line aside, and goes back to where the opponent has another choice.
    pub fn keep_line(&mut self) {
        self.kept = self.whole_lines();
        while self.trial.turns().count() > self.own_moves() {
            self.trial.undo();
        }
        self.undone.1.clear();
    }

    /// The line on the board, and the kept ones that go with it.
    fn whole_lines(&self) -> Vec<Vec<Entry>> {
        let tried = self.line();
        let own_move = if self.origin == self.present { tried.get(..self.own_moves()) } else { None };
        let mut lines = self.kept.clone();
        lines.retain(|line| line.starts_with(own_move.unwrap_or_default()));
        if let Some(newest) = self.answered_line() {
            lines.retain(|line| !is_superseded(line, &newest, self.own_moves()));
            if !lines.iter().any(|line| line.starts_with(&newest)) {
                lines.push(newest);
            }
        }
        lines
    }

    pub fn conditions(&self) -> Option<Conditions> {
        let lines = self.whole_lines();
        let own_move = lines.first()?[..self.own_moves()].first().cloned();
        let lines = lines.into_iter().map(|line| line[self.own_moves()..].to_vec()).collect();
        Some(Conditions { own_move, lines })
    }
}

/// Whether a newer line takes a kept one further, or gives one of its moves another answer.
fn is_superseded(kept: &[Entry], newer: &[Entry], own_moves: usize) -> bool {
    match kept.iter().zip(newer).position(|(one, other)| one != other) {
        Some(index) => (index + own_moves) % 2 == 1,
        None => kept.len() < newer.len(),
    }
}
