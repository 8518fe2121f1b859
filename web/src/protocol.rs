//! What the page can ask, and what it is answered.
//!
//! A request is one line of the table below, and a function of that name in its module:
//! `async fn name(engine: &mut Engine, its, details) -> Answer<Reply>`.

use std::pin::Pin;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::wording::{Answer, PlainNotice};
use crate::{
    Engine, backup, chat, game, home, league, manual, messages, names, notebook, review, seat, setup, status,
};

macro_rules! requests {
    ($($module:ident { $($name:ident($($detail:ident: $kind:ty),*) -> $reply:ty;)* })*) => {
        #[cfg(test)]
        #[derive(ts_rs::TS)]
        #[ts(tag = "to")]
        #[expect(dead_code, non_camel_case_types, reason = "it only tells TypeScript what each request holds")]
        enum Request {
            $($($name { $($detail: $kind),* },)*)*
        }

        #[cfg(test)]
        #[derive(ts_rs::TS)]
        #[expect(dead_code, reason = "it only tells TypeScript the reply to each request")]
        struct Replies {
            $($($name: $reply,)*)*
        }

        /// A browser compiles each function when it is first called. Boxing keeps the requests in functions of their
        /// own, so the first board does not wait for the code of the others.
        fn serve<'a>(engine: &'a mut Engine, request: &'a Value) -> Pin<Box<dyn Future<Output = Answer<String>> + 'a>> {
            match request["to"].as_str().unwrap_or_default() {
                $($(stringify!($name) => Box::pin(async move {
                    $(let $detail = detail::<$kind>(request, stringify!($detail))?;)*
                    Ok(reply::<$reply>(Ok($module::$name(engine, $($detail),*).await?)))
                }),)*)*
                _ => Box::pin(async { Err(PlainNotice::new("usage", "The page has asked for something unknown.")) }),
            }
        }
    };
}

requests! {
    home {
        home() -> home::Home;
        position(id: String) -> String;
    }
    status {
        note_sent(id: String, code: String) -> Option<game::Showing>;
        next_game(id: String) -> Option<home::Row>;
    }
    setup {
        choose_game(game: String) -> setup::Form;
        set_term(row: usize, value: String) -> setup::Form;
        start() -> Option<game::Showing>;
    }
    messages {
        receive() -> game::Showing;
        import(lengths: Vec<usize>) -> messages::Imported;
        resume(id: String, is_timed: bool) -> game::Showing;
        is_put_away(id: String) -> bool;
    }
    backup {
        backup() -> backup::Saved;
        restore() -> backup::Restored;
    }
    seat {
        secret(as_link: bool) -> Option<seat::Secret>;
        examine_seat() -> seat::SeatOnOffer;
        take_seat(for_new_games: bool) -> ();
        has_gained_seat() -> bool;
        note_key_copied() -> ();
    }
    names {
        own_name() -> Option<String>;
        set_own_name(name: String) -> ();
        name_opponent(name: String, is_same_friend: bool) -> ();
        part_opponent() -> ();
        show_names() -> game::Showing;
    }
    chat {
        take_updates(updates: Vec<chat::Update>) -> bool;
        show_news() -> game::Showing;
        unsent_games() -> Vec<String>;
        post_for(id: String) -> chat::Post;
        post_for_league(id: String) -> chat::Post;
        note_posted(id: String, text: String) -> ();
    }
    league {
        league(id: String) -> league::League;
        play_pairing(id: String, number: usize) -> game::Showing;
        put_league_away(id: String) -> ();
        league_place() -> Option<league::LeaguePlace>;
        sign_up(name: String) -> String;
    }
    manual {
        rules(game: String) -> manual::Manual;
    }
    review {
        review() -> review::Findings;
        review_board(at: usize, flipped: bool) -> review::Still;
    }
    notebook {
        notebook() -> notebook::NoteAndLine;
        set_note(text: String) -> ();
        try_line(at: usize, turns: Vec<String>) -> game::Showing;
    }
    game {
        look() -> game::Showing;
        catch_up() -> Option<game::Showing>;
        input(input: pbm::session::Input, press: game::PressEvent) -> game::Showing;
        run_task() -> game::Showing;
        shown(serial: u32, at: game::Timestamp) -> ();
        hidden() -> ();
        tick(at: game::Timestamp) -> game::Tick;
        film() -> game::Replay;
        forget() -> ();
    }
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Reply<T> {
    Ok(T),
    Refused(PlainNotice),
}

fn reply<T: Serialize>(answer: Answer<T>) -> String {
    serde_json::to_string(&answer.map_or_else(Reply::Refused, Reply::Ok)).expect("a reply is plain data")
}

fn misunderstood(error: serde_json::Error) -> PlainNotice {
    PlainNotice::new("usage", error.to_string())
}

fn detail<T: DeserializeOwned>(request: &Value, name: &str) -> Answer<T> {
    T::deserialize(&request[name]).map_err(misunderstood)
}

/// Answers a request in JSON with `{"ok": ..}` or `{"refused": ..}`.
pub async fn answer(engine: &mut Engine, request: &str) -> String {
    let served = async { serve(engine, &serde_json::from_str(request).map_err(misunderstood)?).await };
    served.await.unwrap_or_else(|refusal| reply::<()>(Err(refusal)))
}

#[cfg(test)]
mod typescript {
    use std::any::TypeId;
    use std::collections::BTreeMap;

    use ts_rs::{Config, TS, TypeVisitor};

    /// The types that have been reached, by their names in TypeScript.
    struct Declarations(Config, BTreeMap<String, (TypeId, String)>);

    impl TypeVisitor for Declarations {
        fn visit<T: TS + 'static + ?Sized>(&mut self) {
            let Self(config, known) = self;
            let is_built_in = T::output_path().is_none();
            if is_built_in {
                return;
            }
            let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(config));
            let name = T::ident(config);
            match known.insert(name.clone(), (TypeId::of::<T>(), declaration)) {
                Some((id, _)) => assert_eq!(id, TypeId::of::<T>(), "two types are called {name}"),
                None => T::visit_dependencies(self),
            }
        }
    }

    /// `tests/browser/run` checks the page's scripts against what this writes.
    #[test]
    fn each_type_of_the_protocol_is_declared_once() {
        let mut found = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
        found.visit::<super::Request>();
        found.visit::<super::Replies>();
        let mut file = "// Generated from web/src/protocol.rs.\n".to_owned();
        file += "import type * as script from \"../../src/render/page/script.js\";\n";
        file.extend(found.1.into_values().map(|(_, declaration)| declaration));
        std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/page/protocol.d.ts"), file).unwrap();
    }
}
