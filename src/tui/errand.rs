pub use super::request::AppRequest as Errand;
