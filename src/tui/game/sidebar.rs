//! The words beside the board. The most pressing come first, because a small window cuts off the rest.

use super::GameScreen;
use crate::player::{Environment, Notice, Storage};
use crate::scene::Scene;
use crate::session::Activity;
use crate::tui::board::badge;
use crate::tui::canvas::Area;
use crate::tui::column::Column;
use crate::tui::command::Command;
use crate::tui::palette::{ADVICE, ALERT, FAINT, HEADING, NOTICE, PLAIN, SELECTED, STRONG};

/// A longer turn is cut short here, and is whole in the history.
const LINES_AN_EVENT: usize = 2;
/// `pbm note` prints all of a longer one.
const LINES_A_NOTE: usize = 4;

impl<S: Storage, E: Environment> GameScreen<'_, S, E> {
    /// `scene` is the frame that is up.
    pub(super) fn sidebar(&self, scene: &Scene, area: Area, coloured: bool) -> Column {
        let screen = &self.screen;
        let mut column = Column::new(area);
        if let Some(banner) = &screen.banner {
            column.band(banner, NOTICE);
        } else {
            column.say(screen.title, HEADING);
            column.say(&screen.seat, FAINT);
            self.place_in_round.iter().for_each(|place| column.say(place, FAINT));
        }
        let active = screen.players.iter().find(|player| player.turn.is_some()).map(|player| player.side);
        // The words to choose from need the room more than what is only spelled out.
        for panel in scene.panels.iter().filter(|panel| !panel.is_drawn || screen.words.is_empty()) {
            match panel.emblem {
                Some(look) => {
                    let is_to_move = look.side.is_some_and(|side| Some(side.index()) == active);
                    column.entry(badge(look, coloured), &panel.text, if is_to_move { STRONG } else { PLAIN });
                }
                None => column.say(&panel.text, PLAIN),
            }
        }
        column.gap();
        column.say(screen.busy.unwrap_or(&screen.status), STRONG);
        self.news().iter().for_each(|news| column.say(news, STRONG.not_bold()));
        column.say(&screen.advice, ADVICE);
        if screen.is_interlude {
            column.say("Any key skips it.", ADVICE);
        }
        screen.complaint.iter().for_each(|complaint| column.say(complaint, ALERT));
        self.tell_turn(&mut column);
        match &self.remark {
            Some(Ok(news)) => column.say(news, PLAIN),
            Some(Err(trouble)) => column.say(trouble, ALERT),
            None => {}
        }
        if self.copied && screen.activity == Activity::Play {
            column.say(
                "Send the log to your friend. It is on your clipboard, if this terminal allows that. pbm also prints \
                 it when you quit.",
                PLAIN,
            );
        }
        column.gap();
        screen.lines.iter().for_each(|line| column.say(line, ADVICE));
        column.gap();
        if screen.activity == Activity::Play {
            self.session
                .notebook
                .paragraphs()
                .for_each(|paragraph| column.brief(&paragraph, PLAIN, LINES_A_NOTE));
        }
        screen.news.iter().for_each(|news| column.say(news, PLAIN));
        screen.recent.iter().for_each(|event| column.brief(&event.heading, FAINT, 1));
        column.end_overflow_with("… h shows the rest", Command::History);
        column.gap();
        screen.brief.iter().for_each(|brief| column.say_if_room(brief, PLAIN));
        column
    }

    /// A warning has covered the screen already, and a new key is told of when the board closes.
    fn news(&self) -> Vec<String> {
        if self.screen.activity != Activity::Play || self.screen.is_interlude {
            return Vec::new();
        }
        let is_news = |notice: &&Notice| !notice.is_warning() && !matches!(notice, Notice::KeyMade { .. });
        let notices = self.game().notices().iter().filter(is_news).map(Notice::to_string);
        notices
            .chain(self.game().news().map(|news| news.sentence(|key| format!("key {}", key.short()))))
            .collect()
    }

    fn tell_turn(&self, column: &mut Column) {
        let screen = &self.screen;
        if let Some(movement) = screen.movement {
            let gauge =
                "■".repeat(movement.left.into()) + &"□".repeat((movement.full - movement.left).into());
            column.say(&format!("Movement {gauge} {}/{}", movement.left, movement.full), ADVICE);
        }
        for odds in &screen.odds {
            column.say(&format!("{} {}: {}% to win", odds.cell, odds.target, odds.percent), STRONG);
        }
        for (digit, choice) in (1..).zip(&screen.words) {
            let command = Command::Play(choice.input);
            column.item(
                &format!("{digit} {}", choice.word),
                if choice.has_cursor { SELECTED } else { STRONG },
                command,
            );
            column.detail(&choice.detail, command);
        }
        screen.under_cursor.iter().for_each(|text| column.say(text, STRONG.not_bold()));
        if let Some(draft) = &screen.draft {
            column.brief(&draft.text, STRONG, LINES_AN_EVENT);
            if draft.summary != draft.text {
                column.say(&draft.summary, PLAIN);
            }
        }
    }
}
