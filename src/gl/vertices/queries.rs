//! Occlusion queries (sections 4.1.7 and 6.1.12).

use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::Vertices;
use crate::frame::SampleCounter;
use crate::gl::constants::*;
use crate::gl::names::Names;
use crate::gl::types::{GLenum, GLuint};
use crate::gl::{Context, GlError, GlResult};

#[derive(Default)]
pub struct Queries {
    pub names: Names<Query>,
    active: Option<(GLuint, SampleCounter)>,
}

#[derive(Default)]
pub struct Query {
    counter: SampleCounter,
    /// The recorder's generation at `glEndQuery`.
    ended_in: u64,
}

fn check_target(target: GLenum) -> GlResult {
    if target == GL_SAMPLES_PASSED { Ok(()) } else { Err(GlError::invalid_enum("target", target)) }
}

impl Queries {
    fn active_name(&self) -> Option<GLuint> {
        self.active.as_ref().map(|(name, _)| *name)
    }

    pub fn begin(&mut self, target: GLenum, name: GLuint) -> GlResult {
        check_target(target)?;
        if let Some(active) = self.active_name() {
            return Err(GlError::invalid_operation(format_args!("query {active} is still active")));
        }
        if name == 0 {
            return Err(GlError::invalid_operation("id is 0"));
        }
        let counter = &mut self.names.get_or_create(name, Query::default)?.counter;
        match Arc::get_mut(counter) {
            Some(samples) => *samples.get_mut() = 0,
            // Commands from its last use have yet to add to the old one.
            None => *counter = SampleCounter::default(),
        }
        self.active = Some((name, counter.clone()));
        Ok(())
    }

    /// Deleting the active query ends it.
    pub fn delete(&mut self, name: GLuint) {
        self.names.remove(name);
        self.active.take_if(|(active, _)| *active == name);
    }

    /// `glGetQueryiv`.
    pub fn parameter(&self, target: GLenum, name: GLenum) -> GlResult<GLuint> {
        check_target(target)?;
        match name {
            GL_QUERY_COUNTER_BITS => Ok(GLuint::BITS),
            GL_CURRENT_QUERY => Ok(self.active_name().unwrap_or(0)),
            _ => Err(GlError::invalid_enum("pname", name)),
        }
    }
}

impl Vertices {
    /// The active occlusion query's.
    pub fn sample_counter(&self) -> Option<SampleCounter> {
        self.queries.active.as_ref().map(|(_, counter)| counter.clone())
    }
}

impl Context {
    pub fn end_query(&mut self, target: GLenum) -> GlResult {
        check_target(target)?;
        let queries = &mut self.vertices.queries;
        let (name, _) =
            queries.active.take().ok_or_else(|| GlError::invalid_operation("no query is active"))?;
        queries.names.get_or_create(name, Query::default)?.ended_in = self.recorder.generation();
        Ok(())
    }

    /// `glGetQueryObject`. Either question finishes the query, so a program that polls never waits for ever.
    pub fn query_parameter(&mut self, name: GLuint, parameter: GLenum) -> GlResult<GLuint> {
        let queries = &self.vertices.queries;
        let Some(query) = queries.names.get(name).filter(|_| queries.active_name() != Some(name)) else {
            return Err(GlError::invalid_operation(format_args!("{name} is not a query that has ended")));
        };
        if !matches!(parameter, GL_QUERY_RESULT | GL_QUERY_RESULT_AVAILABLE) {
            return Err(GlError::invalid_enum("pname", parameter));
        }
        let (is_in_commands, counter) = (Arc::strong_count(&query.counter) > 1, query.counter.clone());
        if is_in_commands {
            if query.ended_in == self.recorder.generation() {
                self.render_pending()?;
            }
            // Taking the renderer waits for the frames in flight.
            drop(self.binding.draw.renderer());
        }
        // A command lets go of the counter with a release, after its last addition.
        std::sync::atomic::fence(Ordering::Acquire);
        let samples = counter.load(Ordering::Relaxed).try_into().unwrap_or(GLuint::MAX);
        Ok(if parameter == GL_QUERY_RESULT { samples } else { GL_TRUE })
    }
}
