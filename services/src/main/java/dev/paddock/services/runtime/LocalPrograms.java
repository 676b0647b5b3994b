package dev.paddock.services.runtime;

import java.util.Map;

/**
 * Where this computer's model servers are: each is a name on the PATH, or a full path.
 *
 * @param environment what a server inherits
 */
public record LocalPrograms(String vllm, String llamaServer, Map<String, String> environment) {}
