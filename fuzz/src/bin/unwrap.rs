//! A log in any stack of wrappings, with any bytes spliced in between the layers.

#![no_main]

use std::io::{Cursor, Write};
use std::sync::LazyLock;

use base64::Engine;
use libfuzzer_sys::arbitrary::{self, Arbitrary};
use pbm::games::ALL;
use pbm::referee::Match;
use pbm::transport::{Collection, receive};
use pbm_fuzz::{Splice, assert_printable, key, start};

/// Each step adds up to four of the 32 layers that pbm opens.
const MOST_STEPS: usize = 8;

static GAME: LazyLock<Match> = LazyLock::new(|| {
    let (invitation, _) = start([0, 0]).unwrap();
    invitation.play(&key(1), "G7-F6", [0; 16]).unwrap()
});

#[derive(Debug, Arbitrary)]
enum Step {
    Attachment { is_typed_as_mail: bool },
    Mailbox,
    Zip { is_stored: bool },
    Gzip,
    Json,
    Html,
    Link,
    UrlDefense2,
    UrlDefense3,
    Utf16,
    QuotedPrintable,
    Splice(Splice),
}

impl Step {
    /// Whether any bytes come through it.
    fn keeps_bytes(&self) -> bool {
        matches!(self, Self::Attachment { .. } | Self::Mailbox | Self::Zip { .. } | Self::Gzip)
    }

    fn wrap(&self, inner: &[u8]) -> Vec<u8> {
        let text = String::from_utf8_lossy(inner);
        match self {
            Self::Attachment { is_typed_as_mail: true } => mail("message/rfc822", inner).into(),
            Self::Attachment { .. } => mail("application/octet-stream", inner).into(),
            Self::Mailbox => {
                format!("From a@example.org Mon Mar  2 10:00:00 2020\n{}\n", mail("text/plain", inner)).into()
            }
            Self::Zip { is_stored } => zipped(inner, *is_stored),
            Self::Gzip => {
                let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
                packer.write_all(inner).unwrap();
                packer.finish().unwrap()
            }
            Self::Json => serde_json::json!({"messages": [{"text": text}]}).to_string().into(),
            Self::Html => format!("<div>{}</div>", text.replace('+', "&#43;").replace('\n', "<br>")).into(),
            Self::Link => {
                format!("https://example.org/?u={}", text.replace('%', "%25").replace('/', "%2F")).into()
            }
            Self::UrlDefense2 => {
                let spelled = inner.iter().map(|&byte| match byte {
                    b'/' => "_".to_owned(),
                    _ if byte.is_ascii_alphanumeric() => char::from(byte).to_string(),
                    _ => format!("-{byte:02X}"),
                });
                format!("https://urldefense.com/v2/url?u={}&d=1", spelled.collect::<String>()).into()
            }
            Self::UrlDefense3 => {
                let signs: String = text.matches(',').collect();
                let signs = base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(signs);
                format!("https://urldefense.com/v3/__{}__;{signs}!!1$", text.replace(',', "*")).into()
            }
            Self::Utf16 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::QuotedPrintable => format!(
                "Content-Transfer-Encoding: quoted-printable\n\n{}",
                text.replace('=', "=3D").replace(',', "=\n=2C")
            )
            .into(),
            Self::Splice(splice) => splice.applied_to(inner),
        }
    }
}

fn mail(media_type: &str, bytes: &[u8]) -> String {
    let encoded = base64::engine::general_purpose::STANDARD.encode(bytes);
    format!(
        "From: a@example.org\nSubject: move\nMessage-ID: <1@example.org>\nContent-Type: multipart/mixed; boundary=b\n\n\
         --b\nContent-Type: {media_type}\nContent-Transfer-Encoding: base64\n\n{encoded}\n--b--\n"
    )
}

fn zipped(bytes: &[u8], is_stored: bool) -> Vec<u8> {
    let method = if is_stored { zip::CompressionMethod::Stored } else { zip::CompressionMethod::Deflated };
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("chat", zip::write::SimpleFileOptions::default().compression_method(method)).unwrap();
    archive.write_all(bytes).unwrap();
    archive.finish().unwrap().into_inner()
}

libfuzzer_sys::fuzz_target!(|steps: Vec<Step>| {
    let steps = &steps[..steps.len().min(MOST_STEPS)];
    let bytes = steps.iter().fold(GAME.to_string().into_bytes(), |inner, step| step.wrap(&inner));
    let received = receive(&bytes[..], None, ALL);
    let mut collection = Collection::new(ALL);
    collection.read("file", &bytes[..], None).unwrap();
    let collected = collection.finish();
    for problem in &collected.problems {
        assert_printable(&format!("{}: {problem}", problem.place()));
    }

    let is_intact = steps
        .iter()
        .enumerate()
        .all(|(index, step)| !matches!(step, Step::Splice(_)) && (index == 0 || step.keeps_bytes()));
    match received {
        Ok(delivery) => {
            delivery.warnings.iter().for_each(|warning| assert_printable(&warning.to_string()));
            assert_eq!(delivery.game.log(), GAME.log());
            assert_eq!(collected.games[0][0].game.log(), GAME.log());
            assert!(!is_intact || delivery.warnings.is_empty(), "{:?}", delivery.warnings);
        }
        Err(error) => {
            assert_printable(&error.to_string());
            assert!(!is_intact, "{error}");
        }
    }
});
