//! What a session holds. The files beside this one each give it one kind of behaviour.

use super::builder::{Complaint, TurnBuilder};
use super::clock::Clock;
use super::gate::Gate;
use super::question::Question;
use super::study::Study;
use super::task::Task;
use crate::bot::Level;
use crate::player::{KeptOrders, Notebook, OpenGame};
use crate::scene::Animation;

/// One game on one screen.
pub struct Session {
    pub(super) game: OpenGame,
    /// Present while there is a turn to put together, in the game or outside it.
    pub(super) builder: Option<TurnBuilder>,
    pub(super) other_activity: Option<OtherActivity>,
    /// The game's own turn, as it was when the other activity began.
    pub(super) turn_set_aside: Option<TurnBuilder>,
    pub(super) question: Option<Question>,
    /// What has been confirmed and is not carried out yet.
    pub(super) task: Option<Task>,
    pub(super) complaint: Option<Complaint>,
    /// What has happened that the game itself does not show.
    pub(super) aside: Option<String>,
    /// Present while a timed game waits for a turn.
    pub(super) clock: Option<Clock>,
    pub(super) is_timed: bool,
    pub(super) gate: Gate,
    pub(super) flipped: bool,
    /// Whether each game starts with the player's own pieces nearest.
    pub(super) faces_the_player: bool,
    /// In place of the level that the game remembers.
    pub(crate) level: Option<Level>,
    pub(super) animation: Option<Animation>,
    /// Whether the animation leads to a new position, and not to a preview.
    pub(super) is_animation_news: bool,
    pub(super) confirms_against_bot: bool,
    pub(super) speed: Option<i32>,
    pub(super) remembered: Remembered,
    pub(crate) notebook: Notebook,
}

/// Something other than playing on, which the player comes back from.
pub enum OtherActivity {
    Study(Box<Study>),
    /// Choosing a move in place of the player's last.
    Takeback,
}

/// What the storage was last known to hold.
#[derive(Default)]
pub struct Remembered {
    pub confirms_against_bot: bool,
    pub speed: Option<i32>,
    pub orders: Option<KeptOrders>,
}

impl Session {
    pub(super) fn new(game: OpenGame, is_timed: bool) -> Self {
        Self {
            game,
            builder: None,
            other_activity: None,
            turn_set_aside: None,
            question: None,
            task: None,
            complaint: None,
            aside: None,
            clock: None,
            is_timed,
            gate: Gate::new(),
            flipped: false,
            faces_the_player: false,
            level: None,
            animation: None,
            is_animation_news: true,
            confirms_against_bot: true,
            speed: None,
            remembered: Remembered::default(),
            notebook: Notebook::default(),
        }
    }

    /// The game as it was last stored. It holds nothing that is only previewed or tried out.
    pub fn game(&self) -> &OpenGame {
        &self.game
    }

    /// Whether it is played against the clock, if the game has a timed version.
    pub fn is_timed(&self) -> bool {
        self.is_timed
    }

    /// Whether something has been confirmed, and waits for [`Self::run_task`]. No input counts until then.
    pub fn has_task(&self) -> bool {
        self.task.is_some()
    }
}
