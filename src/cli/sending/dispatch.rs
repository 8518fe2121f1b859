//! Handing over the games of several opponents, and telling what was sent and what was not.

use anyhow::Result;
use serde::Serialize;

use super::Sender;
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::mail::{Addressee, Enclosure};
use crate::notation::counted;
use crate::player::OpenGame;

/// What has become of each mail that one run has tried to send.
#[derive(Default, Serialize)]
pub struct Dispatch {
    sent: Vec<Attempt>,
    unsent: Vec<Attempt>,
}

#[derive(Serialize)]
struct Attempt {
    id: String,
    game: &'static str,
    turns: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip)]
    line: String,
}

#[derive(Serialize)]
struct Facts<'a, T> {
    #[serde(flatten)]
    facts: T,
    #[serde(flatten)]
    dispatch: &'a Dispatch,
}

fn named(opened: &OpenGame) -> String {
    let (rules, log) = (opened.game().rules(), opened.game().log());
    let turn = if log.turns() > 0 { format!(", turn {}", log.turns()) } else { String::new() };
    let ending = opened.status().ending.map(|ending| format!(" ({ending})")).unwrap_or_default();
    format!("{}, game {}{turn}{ending}", rules.title(), log.short_id())
}

impl Dispatch {
    /// Sends one game in a mail of its own. Either way the answer is a sentence for the player.
    pub async fn send(
        &mut self,
        it: Enclosure<'_>,
        sender: &Sender<'_>,
        context: &Context,
    ) -> Result<String, String> {
        let outbox = sender.outbox().filter(|outbox| outbox.sends()).expect("--send was given");
        let (game, name) = (it.game.game(), named(it.game));
        let attempt = |to, reason, line| Attempt {
            id: game.log().id(),
            game: game.rules().name(),
            turns: game.log().turns(),
            to,
            reason,
            line,
        };
        self.unsent.retain(|earlier| earlier.id != game.log().id());
        match sender.post(outbox, &[it], context).await {
            Ok(None) => {
                Ok(format!("Another pbm, perhaps in another window, has just sent or changed {name}."))
            }
            Ok(Some(mail)) => {
                let line = name + &mail.to_whom();
                let sentence = format!("Sent {line}.");
                self.sent.push(attempt(mail.recipient().map(str::to_owned), None, line));
                Ok(sentence)
            }
            Err(error) => {
                let reason = Failure::of(error).message;
                self.unsent.push(attempt(None, Some(reason.clone()), format!("{name}: {reason}")));
                Err(format!("Not sent: {name}. It is stored, and pbm says why when you are done."))
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.sent.is_empty() && self.unsent.is_empty()
    }

    /// Prints what was sent, and fails if anything was not. `facts` and `ending` are the command's own.
    pub fn report(&self, facts: impl Serialize, ending: &str, context: &Context) -> Result<()> {
        let lines =
            |attempts: &[Attempt]| attempts.iter().map(|it| format!("  {}\n", it.line)).collect::<String>();
        let text = match self.sent.len() {
            0 => ending.to_owned(),
            count => format!("Sent {}:\n{}{ending}", counted(count, "mail"), lines(&self.sent)),
        };
        let facts = Facts { facts, dispatch: self };
        if self.unsent.is_empty() {
            return context.output.report(|| facts, || text);
        }
        if !context.output.json {
            context.output.print(&text)?;
        }
        let message = format!(
            "Could not send {}:\n{}Nothing is lost. To try again: pbm export --send",
            counted(self.unsent.len(), "mail"),
            lines(&self.unsent)
        );
        let details = serde_json::from_value(serde_json::to_value(facts)?)?;
        Err(Failure { details, ..Failure::new("file", message) }.into())
    }
}

impl Sender<'_> {
    /// As [`Self::export`], for games that may have several opponents.
    pub async fn export_each(&self, games: &[Enclosure<'_>], context: &Context) -> Result<()> {
        if self.sends() {
            let mut dispatch = Dispatch::default();
            for &game in games {
                let _ = dispatch.send(game, self, context).await;
            }
            return dispatch.report(
                (),
                if games.is_empty() { "Nothing waits to be sent.\n" } else { "" },
                context,
            );
        }
        let Some(outbox) = self.outbox() else {
            for game in games {
                self.export(&[*game], context).await?;
            }
            return Ok(());
        };
        let mut mails = by_addressee(games);
        let left =
            if outbox.destination().is_some() { mails.split_off(mails.len().min(1)) } else { Vec::new() };
        for mail in &mails {
            self.export(mail, context).await?;
        }
        if left.is_empty() { Ok(()) } else { Err(one_mail_only(&left).into()) }
    }
}

fn by_addressee<'a>(games: &[Enclosure<'a>]) -> Vec<Vec<Enclosure<'a>>> {
    let mut mails: Vec<Vec<Enclosure>> = Vec::new();
    for &game in games {
        match mails.iter_mut().find(|mail| Addressee::of(mail[0].game) == Addressee::of(game.game)) {
            Some(mail) => mail.push(game),
            None => mails.push(vec![game]),
        }
    }
    mails
}

fn one_mail_only(left: &[Vec<Enclosure>]) -> Failure {
    let command = |game: &OpenGame| {
        let id = game.game().log().short_id();
        match game.takeback().filter(|takeback| takeback.is_mine) {
            Some(takeback) => format!("\n  pbm takeback {id} {} --email", takeback.new),
            None => format!("\n  pbm export {id} --email"),
        }
    };
    let commands: String = left.iter().flatten().map(|it| command(it.game)).collect();
    Failure::usage(format!(
        "--email writes one mail, for one opponent, and that one is written. Your other turns are stored, and not \
         sent yet. To write their mails:{commands}\nWith --send, pbm sends a mail to each opponent."
    ))
}
