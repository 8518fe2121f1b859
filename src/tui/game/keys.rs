//! Which key gives each of the session's inputs.

use crossterm::event::KeyCode;

use super::GameScreen;
use crate::player::{Environment, Step, Storage};
use crate::session::{Activity, Button, Direction, Input};
use crate::tui::board::is_map;
use crate::tui::command::Command;
use crate::tui::key_bar::{Binding, KeyBar};

/// The keys for an input. The bar names the first.
fn keys_for(input: Input) -> Vec<KeyCode> {
    let letters = |letters: &str| letters.chars().map(KeyCode::Char).collect();
    match input {
        Input::Pick => vec![KeyCode::Enter, KeyCode::Char(' ')],
        Input::Next => vec![KeyCode::Tab],
        Input::Cancel => vec![KeyCode::Esc],
        Input::Undo => vec![KeyCode::Char('u'), KeyCode::Backspace],
        Input::Restart | Input::Refuse | Input::Rematch => letters("r"),
        Input::OfferDraw => letters("o"),
        Input::AcceptDraw => letters("a"),
        Input::Agree => letters("g"),
        Input::Proceed => letters("j"),
        Input::Resign => letters("x"),
        Input::TakeBack => letters("z"),
        Input::Flip => letters("f"),
        Input::SwitchConfirm => letters("w"),
        Input::Try => letters("t"),
        Input::Earlier => vec![KeyCode::Char('<'), KeyCode::Char(','), KeyCode::PageUp],
        Input::Later => vec![KeyCode::Char('>'), KeyCode::Char('.'), KeyCode::PageDown],
        Input::KeepLine => letters("k"),
        Input::SendLine => letters("s"),
        Input::Pause => letters(" "),
        Input::Faster => vec![KeyCode::Char('+'), KeyCode::Char('='), KeyCode::Up],
        Input::Slower => vec![KeyCode::Char('-'), KeyCode::Down],
        _ => Vec::new(),
    }
}

fn binding(button: &Button) -> Option<Binding> {
    let command = Command::Play(button.input);
    let mut keys = keys_for(button.input).into_iter();
    let first = Binding::new(keys.next()?, button.short_label, command);
    let binding = keys.fold(first, |binding, key| binding.also(key, command));
    Some(match button.input {
        Input::Next => binding.also(KeyCode::BackTab, Command::Play(Input::Previous)).if_room(),
        Input::Flip | Input::Cancel | Input::SwitchConfirm => binding.if_room(),
        _ => binding,
    })
}

fn direction_of(button: &Button) -> Option<Direction> {
    match button.input {
        Input::Arrow(direction) => Some(direction),
        _ => None,
    }
}

/// Arrows with one label share a place in the bar.
fn arrow_bindings(buttons: &[Button]) -> Vec<Binding> {
    let arrows: Vec<Button> =
        buttons.iter().copied().filter(|button| direction_of(button).is_some()).collect();
    let binding = |group: &[Button]| {
        let directions: Vec<Direction> = group.iter().filter_map(direction_of).collect();
        Binding::arrows(&directions, group[0].label, |direction| Command::Play(Input::Arrow(direction)))
    };
    arrows.chunk_by(|one, next| one.label == next.label).map(binding).collect()
}

impl<S: Storage, E: Environment> GameScreen<'_, S, E> {
    fn offers(&self) -> impl Iterator<Item = &Button> {
        self.screen.keys.iter().chain(&self.screen.buttons)
    }

    fn offer(&self, input: Input) -> Option<&Button> {
        self.offers().find(|button| button.input == input)
    }

    fn bindings(&self, inputs: &[Input]) -> Vec<Binding> {
        inputs.iter().filter_map(|&input| binding(self.offer(input)?)).collect()
    }

    pub fn keys(&self) -> KeyBar {
        if self.is_typing() {
            return Self::keys_while_typing();
        }
        let quit = Binding::letter('q', "quit", Command::Quit);
        if let (Some(_), [yes, no]) = (&self.screen.question, &self.screen.buttons[..]) {
            let yes = Binding::letter('y', yes.label, Command::Play(yes.input));
            let refuse = Command::Play(no.input);
            return KeyBar([
                vec![yes, Binding::letter('n', no.label, refuse).also(KeyCode::Esc, refuse)],
                vec![quit],
            ]);
        }
        let mut general = Vec::from_iter(self.key_to_type());
        general.extend(self.game_keys());
        if self.game().game().outcome().is_some() {
            general.push(Binding::letter('v', "review", Command::Review));
        }
        general.extend(
            self.place_in_round.is_some().then(|| Binding::letter('n', "next game", Command::NextGame)),
        );
        general.extend([
            Binding::letter('h', "history", Command::History).if_room(),
            Binding::letter('?', "rules", Command::Rules),
            Binding::letter('m', "menu", Command::Menu).if_room(),
            quit,
        ]);
        KeyBar([self.board_keys(), general])
    }

    /// For the move under way, or whatever else is to do now.
    fn board_keys(&self) -> Vec<Binding> {
        let mut keys = arrow_bindings(&self.offers().copied().collect::<Vec<_>>());
        keys.extend(self.bindings(&[Input::Pick, Input::Next, Input::Cancel, Input::Undo, Input::Restart]));
        if let Some(first) = keys.first_mut() {
            // The list of words shows its own digits.
            for (digit, word) in ('1'..='9').zip(&self.screen.words) {
                first.add(KeyCode::Char(digit), Command::Play(word.input));
            }
        }
        if let Some(button) = self.offer(Input::Confirm) {
            let confirm = Command::Play(Input::Confirm);
            let key = if self.offer(Input::Pick).is_some() { KeyCode::Char('c') } else { KeyCode::Enter };
            keys.push(Binding::new(key, button.label, confirm).also(KeyCode::Char('c'), confirm));
        }
        keys.extend(self.bindings(&[
            Input::Pause,
            Input::Faster,
            Input::Slower,
            Input::Agree,
            Input::Refuse,
            Input::Proceed,
        ]));
        let steps = &self.game().status().steps;
        if self.screen.activity == Activity::Play && steps.contains(&Step::Decline) {
            keys.push(Binding::letter('d', "decline", Command::PutAway).if_room());
        }
        if self.screen.highlights.cursor.is_none() && self.screen.busy.is_none() {
            keys.extend(self.idle_keys());
        }
        if self.screen.activity == Activity::Play {
            keys.extend(self.bindings(&[Input::Earlier]).into_iter().map(Binding::if_room));
        }
        keys.extend(self.bindings(&[Input::Flip, Input::SwitchConfirm]));
        keys
    }

    fn idle_keys(&self) -> Vec<Binding> {
        let mut keys = Vec::new();
        let is_asked = self.offer(Input::Confirm).or(self.offer(Input::Agree)).is_some();
        if self.screen.activity == Activity::Play && !is_asked {
            keys.push(Binding::letter('y', "copy the game", Command::Copy));
        }
        keys.extend(self.bindings(&[Input::Rematch]));
        if self.screen.ending.is_some() {
            let label = if self.result_hidden { "show the result" } else { "see the board" };
            keys.push(Binding::letter('b', label, Command::ShowResult));
        }
        if is_map(self.screen.scene.layout) {
            keys.push(Binding::arrows(&Direction::ALL, "scroll", Command::Scroll));
        }
        keys
    }

    fn game_keys(&self) -> Vec<Binding> {
        if self.screen.activity == Activity::Play {
            return self.bindings(&[
                Input::AcceptDraw,
                Input::OfferDraw,
                Input::Resign,
                Input::TakeBack,
                Input::Try,
            ]);
        }
        let mut keys = self.bindings(&[Input::Earlier, Input::Later, Input::KeepLine, Input::SendLine]);
        let ways_back = self.bindings(&[Input::Try, Input::TakeBack]).into_iter();
        keys.extend(ways_back.map(|binding| binding.also(KeyCode::Esc, Command::Play(Input::Cancel))));
        keys
    }
}
