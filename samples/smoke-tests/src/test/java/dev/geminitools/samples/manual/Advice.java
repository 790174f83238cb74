package dev.geminitools.samples.manual;

import java.util.List;

import jakarta.validation.constraints.NotEmpty;

record Advice(@NotEmpty List<String> clothing, boolean umbrella) {
}
