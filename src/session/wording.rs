//! A session as a [`Screen`].

use super::Session;
use super::builder::{Preview, TurnBuilder};
use super::screen::{Activity, Conclusion, HistoryLine, MoveSoFar, ResultForPlayer, Screen};
use super::sentences::Tense;
use super::state::OtherActivity;
use crate::game::{Deed, Rules, Side, Verb};
use crate::log::Mode;
use crate::notation::{Cell, Entry};
use crate::player::{self, Step};
use crate::referee::{Record, View};
use crate::scene::{Action, Ending, Scene};

/// A turn with spaces between its orders, where a line may break.
fn spaced(turn: &impl ToString) -> String {
    turn.to_string().replace('+', " ")
}

fn history_line(record: &Record, rules: &Rules) -> HistoryLine {
    let turn = if record.number == 0 { Some(0) } else { record.turn };
    HistoryLine { turn, heading: spaced(&record.heading(rules)), notes: record.notes().cloned().collect() }
}

/// Where the last thing happened. At the end of a game that is what decided it.
fn last_cell(view: &View) -> Option<Cell> {
    let actions = view.recent().iter().flat_map(|record| &record.story.actions);
    actions.rev().find_map(|action| match action {
        Action::Step(path) | Action::Jump(path) | Action::Slide(_, path) => path.last().copied(),
        Action::Appear(cell) | Action::Remove(cell) => Some(*cell),
        Action::Fall(_) | Action::Turn { .. } | Action::Combat { .. } => None,
    })
}

/// The board with the move under way. Until that marks anything, the last move's marks stay.
fn previewed(standing: Scene, preview: Preview) -> Scene {
    let marks = if preview.scene.marks.is_empty() { standing.marks } else { preview.scene.marks.clone() };
    Scene { marks, title: standing.title, ..preview.scene }
}

impl Session {
    /// What to show now.
    pub fn screen(&self) -> Screen {
        let view = self.view();
        let rules = self.game.game().rules();
        let mut scene = view.scene();
        let mut draft = None;
        if let Some(builder) = &self.builder {
            let preview = builder.preview();
            draft = self.draft(builder, &preview);
            scene = previewed(scene, preview);
        }
        scene.flipped = self.flipped;
        let steering = if self.task.is_none() { self.builder.as_ref() } else { None };
        let highlights = steering.map(TurnBuilder::highlights).unwrap_or_default();
        let recent = view.recent().iter().rev().filter(|record| record.number > 0);
        Screen {
            serial: self.gate.serial(),
            title: rules.title(),
            seat: self.seat(),
            players: self.players(&view, &scene),
            activity: match self.other_activity {
                None => Activity::Play,
                Some(OtherActivity::Study(_)) => Activity::Trying,
                Some(OtherActivity::Takeback) => Activity::Takeback,
            },
            banner: self.banner(),
            controls: scene.controls,
            flipped: self.flipped,
            status: match self.other_activity.is_some() || self.does_ending_count() {
                true => view.status(),
                false => "No result.".to_owned(),
            },
            advice: self.advice(),
            brief: (self.other_activity.is_none() && view.position().turns() < 2).then(|| rules.brief()),
            complaint: self.complaint.clone(),
            busy: self.task.is_some().then(|| self.waiting_words()),
            is_interlude: false,
            bar: self.bar(&highlights),
            highlights,
            focus: self.builder.as_ref().map(TurnBuilder::cursor).or_else(|| last_cell(&view)),
            under_cursor: steering.and_then(|builder| builder.under_cursor(&scene)),
            movement: steering.and_then(TurnBuilder::movement),
            odds: steering.map(TurnBuilder::odds).unwrap_or_default(),
            attacks: scene.attacks.clone(),
            words: steering.map(TurnBuilder::words).unwrap_or_default(),
            draft,
            panels: scene.panels.iter().map(|panel| panel.text.clone()).collect(),
            news: self.news(&view),
            recent: recent.map(|record| history_line(record, rules)).collect(),
            lines: self.lines(),
            question: self.question.as_ref().map(|question| self.prompt(question)),
            clock: self.clock.map(|clock| clock.face()),
            ending: self.conclusion(&view),
            must_send: self.other_activity.is_none() && self.game.status().offers(&Step::Send),
            buttons: self.buttons(),
            keys: self.keys(),
            scene,
        }
    }

    /// Every entry of the game, from the opening on.
    pub(crate) fn history(&self) -> Vec<HistoryLine> {
        self.game.history().iter().map(|record| history_line(record, self.game.game().rules())).collect()
    }

    /// Each turn as a list of moves has it, such as "3. white G7-F6". It replays nothing, so it is quick in any game.
    pub fn turns_played(&self) -> Vec<String> {
        let game = self.game.game();
        let sides = if self.game.mode() == Mode::Solo { &Side::BOTH[..1] } else { &Side::BOTH[..] };
        let entries = (0..game.log().entries().len()).filter_map(|index| game.log().entry(index));
        let heading = |(index, (entry, &side)): (usize, (Entry, &Side))| {
            format!("{}. {} {}", index + 1, game.rules().side_name(side), spaced(&game.in_words(&entry)))
        };
        entries.filter(Entry::counts_as_turn).zip(sides.iter().cycle()).enumerate().map(heading).collect()
    }

    fn seat(&self) -> String {
        let game = self.game.game();
        let side = self.game.side().map(|side| game.rules().side_name(side));
        match (self.game.mode(), side) {
            (_, None) => "You are watching".to_owned(),
            (Mode::TwoPlayer, Some(side)) => format!("You are {side}"),
            (Mode::Bot, Some(side)) => {
                let level = self.level.or(self.game.level()).unwrap_or_default();
                format!("You are {side}; bot: {level}")
            }
            (Mode::Hotseat, _) => "Two players, one screen".to_owned(),
            (Mode::Solo, _) => "You play alone".to_owned(),
        }
    }

    fn banner(&self) -> Option<String> {
        match &self.other_activity {
            // The only question here is whether to play it for real.
            Some(OtherActivity::Study(_)) if self.question.is_some() => None,
            Some(OtherActivity::Study(study)) => Some(study.banner()),
            Some(OtherActivity::Takeback) if self.is_amending() => Some(
                "Choose the move that you meant. If you have already sent your old move, keep it.".to_owned(),
            ),
            Some(OtherActivity::Takeback) => Some("Take-back: choose the move that you meant.".to_owned()),
            None => self.request_banner().map(str::to_owned),
        }
    }

    fn waiting_words(&self) -> &'static str {
        if self.is_bot_thinking() { "The bot is thinking…" } else { "Saving…" }
    }

    fn draft(&self, builder: &TurnBuilder, preview: &Preview) -> Option<MoveSoFar> {
        let Some(turn) = builder.turn().filter(|turn| turn.offer || !builder.is_pass()) else {
            let text = builder.offers_draw().then_some("Your move will offer a draw.")?;
            return Some(MoveSoFar { summary: text.to_owned(), text: text.to_owned(), notes: Vec::new() });
        };
        let state = match &self.other_activity {
            None => "Not played yet",
            Some(OtherActivity::Study(_)) => "To try",
            Some(OtherActivity::Takeback) => "Instead",
        };
        let mut deeds = preview.deeds.clone();
        deeds.extend(turn.offer.then(|| Deed::new(builder.side(), Verb::Offer, "draw")));
        let words = self.view().position().in_words(&turn);
        Some(MoveSoFar {
            summary: self.sentence(&deeds, Tense::Conditional).unwrap_or_else(|| format!("{state}.")),
            text: format!("{state}: {}", spaced(&words)),
            notes: preview.notes.iter().filter(|&note| *note != words).cloned().collect(),
        })
    }

    fn advice(&self) -> String {
        if self.task.is_some() {
            return String::new();
        }
        if self.is_paused() {
            return "The game is paused.".to_owned();
        }
        let standing =
            if self.other_activity.is_none() { self.status_advice() } else { self.whose_move_is_tried() };
        let has_clock_to_start = self.builder.is_some() && self.clock.is_some_and(|clock| !clock.has_begun());
        let clock = has_clock_to_start.then(|| "The clock starts when you confirm.".to_owned());
        let sentences = [standing, self.builder.as_ref().map(TurnBuilder::advice), clock];
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn whose_move_is_tried(&self) -> Option<String> {
        let side = self.study().and(self.builder.as_ref())?.side();
        let name = self.game.game().rules().side_name(side);
        Some(match self.own_side() {
            Some(own) if own == side => format!("Try a move for yourself ({name})."),
            Some(_) if self.game.mode() == Mode::Bot => format!("Try a move for the bot ({name})."),
            Some(_) => format!("Try a move for your opponent ({name})."),
            None => format!("Try a move for {name}."),
        })
    }

    fn lines(&self) -> Vec<String> {
        let standing = || (None, self.game.game().lines());
        let (heading, (own_move, lines)) = match &self.other_activity {
            Some(OtherActivity::Study(study)) if self.may_send_lines() => (
                "You can send this:",
                study.conditions().map(|it| (it.own_move, it.lines)).unwrap_or_default(),
            ),
            Some(_) => return Vec::new(),
            None if self.game.view().awaits().is_none() => return Vec::new(),
            None if self.game.side().is_none() => ("These conditional moves will be played:", standing()),
            None if self.game.game().last_signer() == self.game.me() => {
                ("Your conditional moves will be played for you:", standing())
            }
            None => ("Your opponent has answers ready:", standing()),
        };
        if lines.is_empty() {
            return Vec::new();
        }
        [vec![heading.to_owned()], self.conditions_in_words(own_move.as_ref(), &lines)].concat()
    }

    fn conclusion(&self, view: &View) -> Option<Conclusion> {
        if self.other_activity.is_some() || !self.does_ending_count() {
            return None;
        }
        let (game, side) = (&self.game, self.game.side());
        let result = match player::Ending::of(view.outcome()?, side, game.mode(), game.game().rules()) {
            player::Ending::Won => ResultForPlayer::Won,
            // Both players are at this screen.
            player::Ending::WonBy(_) if side.is_some() => ResultForPlayer::Won,
            player::Ending::Lost => ResultForPlayer::Lost,
            player::Ending::Drawn => ResultForPlayer::Drawn,
            player::Ending::WonBy(_) | player::Ending::Finished => ResultForPlayer::Over,
        };
        let Ending { headline, reason, .. } = view.ending(None)?;
        Some(Conclusion { result, headline, reason, text: view.status() })
    }
}
