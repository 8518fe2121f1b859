//! pbm for a browser: a front end on `player` and `session` that answers the page's requests in JSON.
//!
//! It runs in a worker. `web/page/protocol.js` has the page's side of each request.

mod browser;
mod home;
mod manual;
mod protocol;
mod table;
mod wording;

use browser::{BrowserEnvironment, BrowserPlayer, BrowserStorage};
use pbm::game::Rules;
use pbm::games;
use pbm::player::{Effort, Thinking};
use pbm::session::Terms;
use pbm::transport::{self, Collection, Delivery};
use protocol::Request;
use serde_json::{Value, json};
use table::Table;
use wasm_bindgen::prelude::wasm_bindgen;
use wording::PlainNotice;

/// One tab's pbm.
#[wasm_bindgen]
pub struct Engine {
    player: BrowserPlayer,
    /// Where the page is, for the links that it makes.
    address: String,
    terms: Option<Terms>,
    table: Option<Table>,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(ask_storage: js_sys::Function, address: String) -> Self {
        let player = BrowserPlayer::new(BrowserStorage(ask_storage), BrowserEnvironment, games::ALL);
        Self { player, address, terms: None, table: None }
    }

    /// Answers a request with `{"ok": ..}` or `{"refused": ..}`. The next must wait until it has.
    pub async fn answer(&mut self, request: String, bytes: Vec<u8>) -> String {
        let request =
            serde_json::from_str(&request).map_err(|error| PlainNotice::new("usage", error.to_string()));
        let reply = match request {
            Ok(request) => self.serve(request, &bytes).await,
            Err(refusal) => Err(refusal),
        };
        reply.map_or_else(|refusal| json!({"refused": refusal}), |value| json!({"ok": value})).to_string()
    }
}

fn rules_named(name: &str) -> Result<&'static Rules, PlainNotice> {
    games::named(name).ok_or_else(|| PlainNotice::new("usage", "This page has no such game."))
}

fn too_early() -> PlainNotice {
    PlainNotice::new("usage", "No game is open.")
}

impl Engine {
    async fn serve(&mut self, request: Request, bytes: &[u8]) -> Result<Value, PlainNotice> {
        match request {
            Request::Home => home::overview(&self.player).await,
            Request::ChooseGame { game } => {
                Ok(home::form(self.terms.insert(home::terms(rules_named(&game)?))))
            }
            Request::SetTerm { row, value } => {
                let terms = self.terms.as_mut().ok_or_else(too_early)?;
                terms.set(row, &value);
                Ok(home::form(terms))
            }
            Request::Start => self.start().await,
            Request::Receive => self.receive(bytes).await,
            Request::Import => self.import(bytes).await,
            Request::Resume { id, is_timed } => self.open(self.player.stored(&id).await?, is_timed).await,
            Request::Rules { game } => Ok(manual::html(rules_named(&game)?).into()),
            Request::Backup => Ok(self.player.backup().await?.into()),
            Request::Restore => self.restore(bytes).await,
            Request::AtTable(request) => {
                self.table.as_mut().ok_or_else(too_early)?.serve(request, &self.player).await
            }
        }
    }

    async fn start(&mut self) -> Result<Value, PlainNotice> {
        // The form is used up, so that a double tap starts one game.
        let Some(terms) = self.terms.take() else { return Ok(Value::Null) };
        let started = async {
            let invitation = terms.invitation(self.player.fresh_seed()?);
            self.player.start(&invitation, Thinking::new(terms.level(), Effort::default())).await
        };
        let game = started.await.inspect_err(|_| self.terms = Some(terms.clone()))?;
        self.sit_down(Table::new(game, terms.is_timed(), &self.address, Vec::new())).await
    }

    async fn receive(&mut self, bytes: &[u8]) -> Result<Value, PlainNotice> {
        // A backup holds games too, and would be taken for a message of them.
        if self.player.is_backup(bytes) {
            return Err(PlainNotice::new("backup", "That is a backup, and not a message."));
        }
        self.open(transport::receive(bytes, Some(bytes.len() as u64), games::ALL)?, false).await
    }

    async fn open(&mut self, delivery: Delivery, is_timed: bool) -> Result<Value, PlainNotice> {
        let game = self.player.open(&delivery).await?;
        let warnings = delivery.warnings.iter().map(PlainNotice::from).collect();
        self.sit_down(Table::new(game, is_timed, &self.address, warnings)).await
    }

    async fn sit_down(&mut self, table: Table) -> Result<Value, PlainNotice> {
        Ok(self.table.insert(table).show(&self.player).await)
    }

    async fn restore(&self, bytes: &[u8]) -> Result<Value, PlainNotice> {
        let report = self.player.restore(bytes).await?;
        Ok(
            json!({"notices": wording::of_restore(&report), "holds_every_seat": report.key_kept_beside.is_none()}),
        )
    }

    async fn import(&self, bytes: &[u8]) -> Result<Value, PlainNotice> {
        let mut collection = Collection::new(games::ALL);
        collection.read("the message", bytes, Some(bytes.len() as u64))?;
        let collected = collection.finish();
        let mut notices = wording::of_import(&self.player.import(&collected.games).await?);
        notices.extend(collected.problems.iter().map(PlainNotice::from));
        Ok(json!(notices))
    }
}
