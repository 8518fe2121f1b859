//! Who plays each side, whose turn it is, and what to show while a move is played out.

use super::Session;
use super::screen::{Contestant, Highlights, Screen, capitalised};
use super::sentences::deeds_of;
use super::task::Task;
use crate::game::{Side, Verb};
use crate::log::Mode;
use crate::referee::View;
use crate::scene::{Action, Layout, Scene};

/// The side that the game waits for, and the words for its bar.
type Activity = Option<(Side, &'static str)>;

impl Session {
    pub(super) fn is_bot_thinking(&self) -> bool {
        self.game.mode() == Mode::Bot && matches!(self.task, Some(Task::Play(_)))
    }

    pub(super) fn players(&self, view: &View, scene: &Scene) -> Vec<Contestant> {
        let activity = view.awaits().map(|(_, side)| match self.own_side() {
            _ if self.is_bot_thinking() => (side.other(), "thinking…"),
            Some(own) if self.other_activity.is_none() => {
                (side, if own == side { "your turn" } else { "their turn" })
            }
            _ => (side, "to move"),
        });
        self.contestants(scene, activity)
    }

    fn contestants(&self, scene: &Scene, activity: Activity) -> Vec<Contestant> {
        // On a hexagon the first side's pieces start at the foot. Other boards have no ends.
        let at_the_foot = match scene.layout {
            Layout::Hexagon { .. } => Side::First,
            _ => self.own_side().unwrap_or(Side::First),
        };
        let contestant = |&side: &Side| Contestant {
            side: side.index(),
            name: self.name_of(side),
            is_friend: self.game.mode() == Mode::TwoPlayer && self.own_side() == Some(side.other()),
            is_near: (side == at_the_foot) != self.flipped,
            turn: activity.and_then(|(active, words)| (active == side).then_some(words)),
        };
        let count = if self.game.view().position().is_unopposed() { 1 } else { 2 };
        Side::BOTH[..count].iter().map(contestant).collect()
    }

    fn name_of(&self, side: Side) -> String {
        match self.own_side() {
            Some(own) if own == side => "You".to_owned(),
            Some(_) if self.game.mode() == Mode::Bot => {
                format!("Bot ({})", self.level.or(self.game.level()).unwrap_or_default())
            }
            _ => capitalised(self.game.game().rules().side_name(side)),
        }
    }

    /// The side that moved last. An enemy that is part of the rules moves within the player's own entry.
    fn last_mover(&self) -> Option<Side> {
        let view = self.game.view();
        let record = view.recent().last()?;
        let last_move = deeds_of(record).into_iter().rfind(|deed| deed.verb == Verb::Move);
        Some(last_move.map_or(record.side, |deed| deed.side))
    }

    fn animates_own_attack(&self) -> bool {
        let is_own_attack = |(action, scene): &(Action, Scene)| match action {
            Action::Combat { cells: [attacker, _], .. } => {
                scene.piece_at(*attacker).is_some_and(|look| look.side == self.own_side())
            }
            _ => false,
        };
        self.animation.iter().flat_map(|animation| &animation.beats).any(is_own_attack)
    }

    /// What to show while the [animation](Self::take_animation) that waits is played, if that leads to a new
    /// position. It gives nothing away and offers nothing. Do not report it [shown](Self::shown), and let any
    /// input only end the animation.
    pub fn interlude(&self) -> Option<Screen> {
        if self.animation.is_none() || !self.is_animation_news {
            return None;
        }
        let mover = self.last_mover()?;
        let is_mine_first = self.own_side() == Some(mover.other()) && self.animates_own_attack();
        let words = match self.game.mode() {
            Mode::Bot if is_mine_first => "First your attack is fought, and then the bot moves…",
            _ if is_mine_first => "First your attack is fought, and then your opponent moves…",
            _ if self.own_side() != Some(mover.other()) => "The move is being played…",
            Mode::Bot => "The bot is moving…",
            _ => "Your opponent is moving…",
        };
        let screen = self.screen();
        Some(Screen {
            players: self.contestants(&screen.scene, (!is_mine_first).then_some((mover, "moving…"))),
            is_interlude: true,
            busy: Some(words),
            status: words.to_owned(),
            advice: String::new(),
            banner: None,
            highlights: Highlights::default(),
            under_cursor: None,
            movement: None,
            odds: Vec::new(),
            attacks: Vec::new(),
            words: Vec::new(),
            draft: None,
            news: None,
            recent: Vec::new(),
            lines: Vec::new(),
            ending: None,
            must_send: false,
            buttons: Vec::new(),
            bar: self.idle_bar(),
            keys: Vec::new(),
            ..screen
        })
    }
}
