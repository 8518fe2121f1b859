//! The browser's storage, clock and randomness, as a player needs them.

use std::time::Duration;

use js_sys::{Array, Date, Function, Promise, Uint8Array};
use pbm::player::{Environment, Player, Storage, StorageError};
use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;
use wasm_bindgen_futures::JsFuture;

pub type BrowserPlayer = Player<BrowserStorage, BrowserEnvironment>;

/// Calls a method of `files` in `web/page/storage.js`, by its name.
pub struct BrowserStorage(pub Function);

impl BrowserStorage {
    async fn call(&self, method: &str, values: &[JsValue]) -> Result<JsValue, StorageError> {
        let failure = |error: JsValue| {
            let cause = error.as_string().unwrap_or_default();
            let advice = if cause.contains("QuotaExceededError") {
                "It is full: make room on this device."
            } else {
                "Reload the page: every move that you confirmed is kept."
            };
            StorageError::new(format!("The browser's storage has failed ({cause}). {advice}"))
        };
        let values: Array = values.iter().collect();
        let promise = self.0.call2(&JsValue::NULL, &method.into(), &values).map_err(failure)?;
        JsFuture::from(Promise::from(promise)).await.map_err(failure)
    }
}

fn content(bytes: Option<&[u8]>) -> JsValue {
    bytes.map_or(JsValue::UNDEFINED, |bytes| Uint8Array::from(bytes).into())
}

impl Storage for BrowserStorage {
    async fn read(&self, name: &str) -> Result<Option<Vec<u8>>, StorageError> {
        let content = self.call("read", &[name.into()]).await?;
        Ok((!content.is_undefined()).then(|| Uint8Array::new(&content).to_vec()))
    }

    async fn names(&self, folder: &str) -> Result<Vec<String>, StorageError> {
        let within =
            |name: JsValue| Some(name.as_string()?.strip_prefix(folder)?.strip_prefix('/')?.to_owned());
        Ok(Array::from(&self.call("names", &[]).await?).iter().filter_map(within).collect())
    }

    async fn replace(
        &self,
        name: &str,
        expected: Option<&[u8]>,
        new: Option<&[u8]>,
    ) -> Result<bool, StorageError> {
        Ok(self.call("replace", &[name.into(), content(expected), content(new)]).await?.is_truthy())
    }

    fn place_of(&self, name: &str) -> String {
        format!("\"{}\" in this browser's storage", name.chars().take(14).collect::<String>())
    }
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = crypto, js_name = getRandomValues, catch)]
    fn get_random_values(bytes: &mut [u8]) -> Result<(), JsValue>;
}

pub struct BrowserEnvironment;

impl Environment for BrowserEnvironment {
    fn now(&self) -> Duration {
        Duration::from_millis(Date::now() as u64)
    }

    fn fill_random(&self, bytes: &mut [u8]) -> Result<(), String> {
        get_random_values(bytes).map_err(|_| "the browser gives none".to_owned())
    }
}
