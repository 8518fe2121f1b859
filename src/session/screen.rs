//! What to show, as plain data. No text here names a key, since a finger has none.

use serde::Serialize;

use super::{Input, cell_names};
use crate::notation::Cell;
use crate::scene::{Controls, Scene, Side};

/// Everything that a front end shows of a session. Another crate reads it as JSON, where each field has its name
/// here, and draws its [`scene`](Self::scene).
#[derive(Debug, Clone, Serialize)]
pub struct Screen {
    #[serde(skip)]
    pub(crate) scene: Scene,
    pub(crate) serial: u32,
    pub(crate) title: &'static str,
    /// Who the player is in this game.
    pub(crate) seat: String,
    pub(crate) activity: Activity,
    /// Says, for as long as it is so, that the board does not show the game as it stands.
    pub(crate) banner: Option<String>,
    pub(crate) controls: Controls,
    pub(crate) flipped: bool,
    /// Whose turn it is, or how the game ended.
    pub(crate) status: String,
    /// What to do next.
    pub(crate) advice: String,
    /// The rules in a few sentences, until each side has made a move.
    pub(crate) brief: Option<&'static str>,
    /// Why the last input did nothing.
    pub(crate) complaint: Option<String>,
    /// Present from a task's being given until its end.
    pub(crate) busy: Option<&'static str>,
    #[serde(flatten)]
    pub(crate) highlights: Highlights,
    /// The cell to keep in sight: the cursor's, or where the last thing happened.
    #[serde(serialize_with = "cell_names::optional")]
    pub(crate) focus: Option<Cell>,
    /// The cursor's cell by name, and what is on it.
    pub(crate) under_cursor: Option<String>,
    pub(crate) movement: Option<Movement>,
    pub(crate) odds: Vec<Odds>,
    pub(crate) words: Vec<WordChoice>,
    pub(crate) draft: Option<MoveSoFar>,
    pub(crate) panels: Vec<String>,
    /// The last two entries, the newest first.
    pub(crate) recent: Vec<HistoryLine>,
    /// Conditional moves that stand or have been kept, each as a sentence.
    pub(crate) lines: Vec<String>,
    pub(crate) question: Option<Prompt>,
    pub(crate) clock: Option<ClockFace>,
    pub(crate) ending: Option<Conclusion>,
    /// Whether the opponent lacks the game as it stands here.
    pub(crate) must_send: bool,
    pub(crate) buttons: Vec<Button>,
    /// What a keyboard needs besides the buttons, to do what a pointer does on the board.
    pub(crate) keys: Vec<Button>,
}

impl Screen {
    /// The board, with the move under way and the marks of the last one.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// What to give to [`Session::shown`](super::Session::shown) once this is on the screen.
    pub fn serial(&self) -> u32 {
        self.serial
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Activity {
    Play,
    Trying,
    Takeback,
}

#[derive(Debug, Clone, Default, Serialize)]
pub(crate) struct Highlights {
    #[serde(serialize_with = "cell_names::optional")]
    pub cursor: Option<Cell>,
    /// Whose turn is being put together.
    #[serde(skip)]
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the terminal colours its cursor"))]
    pub side: Option<Side>,
    /// The cells of the order under way.
    #[serde(serialize_with = "cell_names::list")]
    pub chosen: Vec<Cell>,
    /// Where it can go next.
    #[serde(serialize_with = "cell_names::list")]
    pub lit: Vec<Cell>,
    /// Where an order can start.
    #[serde(serialize_with = "cell_names::list")]
    pub pickable: Vec<Cell>,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub(crate) struct Movement {
    pub left: u8,
    pub full: u8,
}

/// The chance of an attack that the chosen piece can make.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Odds {
    #[serde(with = "cell_names")]
    pub cell: Cell,
    pub target: &'static str,
    pub percent: u8,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct WordChoice {
    pub word: String,
    pub detail: String,
    pub input: Input,
    pub has_cursor: bool,
}

/// A move that is not confirmed, and what it would do.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct MoveSoFar {
    pub text: String,
    pub notes: Vec<String>,
}

/// One entry of a game's history. In JSON it has `turn`, `heading` and `notes`.
#[derive(Debug, Clone, Serialize)]
pub struct HistoryLine {
    /// What [`Input::GoTo`] takes to show it. `None` for an entry that is no turn.
    pub(crate) turn: Option<usize>,
    pub(crate) heading: String,
    pub(crate) notes: Vec<String>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Prompt {
    pub text: &'static str,
    pub detail: Vec<String>,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub(crate) struct ClockFace {
    /// From 1 down to 0.
    pub left: f32,
    /// For a whole turn.
    pub seconds: f32,
    pub speed: i32,
    pub running: bool,
    pub paused: bool,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Conclusion {
    pub verdict: Verdict,
    pub text: String,
}

/// How a game went for the player at this screen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Verdict {
    Won,
    Lost,
    Drawn,
    /// They only watched, or played for a score.
    Over,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub(crate) struct Button {
    pub input: Input,
    pub label: &'static str,
}

impl Button {
    pub fn new(input: Input, label: &'static str) -> Self {
        Self { input, label }
    }
}
