//! What to show, as plain data. No text here names a key, since a finger has none.

use serde::Serialize;

use super::Input;
use crate::notation::Cell;
use crate::scene::{Attack, Controls, Scene, Side};

/// Everything that a front end shows of a session. Another crate draws its [`scene`](Self::scene) itself. The rest is
/// in its JSON, where each field has its name here.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
pub struct Screen {
    #[serde(skip)]
    pub(crate) scene: Scene,
    /// What to report as shown once this is on the screen.
    pub(crate) serial: u32,
    pub(crate) title: &'static str,
    /// Who the player is in this game.
    pub(crate) seat: String,
    /// Both sides, or the one that plays unopposed.
    pub(crate) players: Vec<Contestant>,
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
    /// Present from a task's being given until its end, and in an interlude.
    pub(crate) busy: Option<&'static str>,
    /// Whether this is only for as long as a move is played out. See [`Session::interlude`](super::Session::interlude).
    pub(crate) is_interlude: bool,
    #[serde(flatten)]
    pub(crate) highlights: Highlights,
    /// The cell to keep in sight: the cursor's, or where the last thing happened.
    pub(crate) focus: Option<Cell>,
    /// The cursor's cell by name, and what is on it.
    pub(crate) under_cursor: Option<String>,
    pub(crate) movement: Option<Movement>,
    pub(crate) odds: Vec<Odds>,
    pub(crate) attacks: Vec<Attack>,
    pub(crate) words: Vec<WordChoice>,
    pub(crate) draft: Option<MoveSoFar>,
    pub(crate) panels: Vec<String>,
    /// What has just happened, in one sentence with no notation.
    pub(crate) news: Option<String>,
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
    /// The buttons of a move, each in a place that it keeps. Empty when there is no move to make.
    pub(crate) bar: Vec<Slot>,
    /// What a keyboard needs besides the buttons, to do what a pointer does on the board.
    pub(crate) keys: Vec<Button>,
}

impl Screen {
    /// The board, with the move under way and the marks of the last one.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The time that is left for the turn, in a timed game.
    pub fn clock(&self) -> Option<ClockFace> {
        self.clock
    }
}

/// What the board is in use for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Activity {
    /// The game itself.
    Play,
    /// Moves that are only tried out.
    Trying,
    /// Choosing a move in place of the player's last.
    Takeback,
}

#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
pub(crate) struct Highlights {
    pub cursor: Option<Cell>,
    /// Whose turn is being put together.
    #[serde(skip)]
    pub side: Option<Side>,
    /// The cells of the order under way.
    pub chosen: Vec<Cell>,
    /// Where it can go next.
    pub lit: Vec<Cell>,
    /// Where an order can start.
    pub pickable: Vec<Cell>,
    /// Whether only those pieces can be picked because they must capture.
    pub must_capture: bool,
    /// Where it could go in place of its last steps.
    pub other_ways: Vec<Cell>,
    /// Pieces that are done with: leapt by the capture under way, or given their orders.
    pub faded: Vec<Cell>,
    pub barred: Option<RingTurn>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
pub(crate) struct RingTurn {
    pub top: Cell,
    pub clockwise: bool,
}

/// Who plays a side.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
pub(crate) struct Contestant {
    /// 0 for the first side.
    pub side: usize,
    /// "You", the bot or the side's own name.
    pub name: String,
    /// Whether it is the player's opponent by message, whom the contacts may have a name for.
    pub is_friend: bool,
    /// Whether it sits at the foot of the board.
    pub is_near: bool,
    /// A word or two, for the side that the game waits for.
    pub turn: Option<&'static str>,
}

#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
pub(crate) struct Slot {
    pub input: Input,
    pub label: &'static str,
    pub is_enabled: bool,
    pub tone: Tone,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Tone {
    Plain,
    /// The usual way on.
    Primary,
    /// It gives something up.
    Grave,
}

#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
pub(crate) struct Movement {
    pub left: u8,
    pub full: u8,
}

/// The chance of an attack that the chosen piece can make.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
pub(crate) struct Odds {
    pub cell: Cell,
    pub target: &'static str,
    pub percent: u8,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
pub(crate) struct WordChoice {
    pub word: String,
    pub detail: String,
    pub input: Input,
    pub has_cursor: bool,
}

/// A move that is not confirmed, and what it would do.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
pub(crate) struct MoveSoFar {
    /// With no notation.
    pub summary: String,
    pub text: String,
    pub notes: Vec<String>,
}

/// One entry of a game's history.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
pub(crate) struct HistoryLine {
    /// What [`Input::GoTo`] takes to show it. `None` for an entry that is no turn.
    pub(crate) turn: Option<usize>,
    pub(crate) heading: String,
    pub(crate) notes: Vec<String>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
pub(crate) struct Prompt {
    pub text: &'static str,
    pub detail: Vec<String>,
}

/// The clock of a timed game.
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ClockFace {
    /// From 1 down to 0.
    pub left: f32,
    /// For a whole turn.
    pub seconds: f32,
    /// From 1 up.
    pub speed: i32,
    /// Whether it needs [`Session::tick`](super::Session::tick).
    pub running: bool,
    /// Whether it was running, and has been stopped.
    pub paused: bool,
}

/// The end of a game.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
pub(crate) struct Conclusion {
    /// How it went for the player.
    pub result: ResultForPlayer,
    /// Such as "White wins".
    pub headline: String,
    /// Why, with a capital and no full stop.
    pub reason: String,
    /// Both in one sentence.
    pub text: String,
}

/// How a game went for the player at this screen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum ResultForPlayer {
    /// At one device, either side's win is this.
    Won,
    /// Their opponent won.
    Lost,
    /// Nobody won.
    Drawn,
    /// They only watched, or played for a score.
    Over,
}

/// Something that the player can do.
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
pub(crate) struct Button {
    /// What to give to [`Session::handle`](super::Session::handle).
    pub input: Input,
    /// In lower case.
    pub label: &'static str,
    /// For a row of keys, where there is little room.
    #[serde(skip)]
    pub(crate) short_label: &'static str,
}

impl Button {
    pub(crate) fn new(input: Input, label: &'static str) -> Self {
        let short_label = match input {
            Input::Agree => "agree",
            Input::KeepLine => "keep line",
            Input::SendLine => "send line",
            _ => label,
        };
        Self { input, label, short_label }
    }

    pub(crate) fn shortened(self, short_label: &'static str) -> Self {
        Self { short_label, ..self }
    }
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
