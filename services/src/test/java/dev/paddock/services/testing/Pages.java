package dev.paddock.services.testing;

/** A page written for the tests, with another model's teardown inside its upload, and the older stage names. */
public final class Pages {
    public static final String ID = "acme-old-7b_v12";

    private Pages() {}

    /** @param status "failed" for one whose stress check fails, or else what it ends as */
    public static String text(String status) {
        return """
                acme-old-7b
                developer_uid: 4711
                submission_id: acme-old-7b_v12
                model_name: acme-old-7b_v12
                status: %s
                timestamp: 2024-05-01T10:00:00+00:00
                num_battles: 6000
                num_wins: 3100
                celo_rating: 1201.5
                family_friendly_score: 0.0
                family_friendly_standard_error: 0.0
                model_repo: acme/old-7b
                model_num_parameters: 7241732096.0
                reward_repo: acme/reward
                latencies: [{'batch_size': 1, 'throughput': 0.7, 'latency_mean': 1.4}]
                generation_params: {'temperature': 0.8, 'stopping_words': ['\\n', "it's"], 'best_of': 4, 'rewards': None}
                formatter: {'memory_template': '', 'bot_template': '{bot_name}: {message}\\n', 'truncate_by_message': False}
                Resubmit model
                """.formatted(status) + """
                Running pipeline stage MKMLizer
                Starting job with name acme-old-7b-v12-mkmlizer
                acme-old-7b-v12-mkmlizer: quantizing model to /cache, profile:s0, password=hunter2hunter2
                acme-old-7b-v12-mkmlizer:\s
                Loading 0:   0%|          | 0/2
                Loading 0:  50%|#####     | 1/2
                Loading 0: 100%|##########| 2/2
                [K[F
                admin requested tearing down of acme-old-7b_v1
                Running pipeline stage ISVCDeleter
                Checking if service acme-old-7b-v1 is running
                Pipeline stage ISVCDeleter completed in 2.5s
                Running pipeline stage MKMLModelDeleter
                Pipeline stage MKMLizer completed in 61.25s
                Pipeline stage MKMLModelDeleter completed in 1.0s
                acme-old-7b_v1 status is now torndown due to DeploymentManager action
                Running pipeline stage ISVCDeployer
                Creating inference service acme-old-7b-v12
                Failed to get response for submission other-model_v3: ('http://other.invalid', 'Error: 502')
                HTTP Request: %s %s
                Pipeline stage ISVCDeployer completed in 30s
                Running pipeline stage StressChecker
                Received no response to inference request from service
                Received healthy response to inference request with status code 200 in 1.0s
                2 requests
                1 failed requests
                5th percentile: 1.5
                10th percentile: 2.0
                20th percentile: 3.0
                30th percentile: 4.0
                40th percentile: 5.0
                50th percentile: 6.0
                60th percentile: 7.0
                70th percentile: 8.0
                80th percentile: 9.0
                90th percentile: 10.0
                95th percentile: 10.5
                99th percentile: 10.9
                mean time: 6.0
                """
                + (status.equals("failed")
                        ? "clean up pipeline due to error=DeploymentError('too slow')\n"
                                + "Cleaning up\nStill cleaning\n".repeat(40)
                        : "Pipeline stage StressChecker completed in 12.1s\n")
                + (ID + " status is now " + status + " due to DeploymentManager action\n").repeat(2);
    }
}
