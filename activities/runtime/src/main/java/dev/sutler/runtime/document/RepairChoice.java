package dev.sutler.runtime.document;

/**
 * What {@code sutler repair} asks of its run.
 *
 * @param runId the failed run to go on with
 * @param bringsFiles whether the scripts and uploads are those of the upload's own folder
 */
public record RepairChoice(String runId, boolean bringsFiles) {}
