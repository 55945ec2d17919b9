# A match in eight shards, on a volume that all can write to. A pod that is run again resumes its
# shard. Afterwards: brett match merge /matches/levels/shard-*
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: brett-matches
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 1Gi}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: brett-match
spec:
  completionMode: Indexed
  completions: 8
  parallelism: 8
  template:
    spec:
      restartPolicy: OnFailure
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 646
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: match
          image: brett:0.1.0
          command:
            - sh
            - -c
            - >-
              shard=$(expr "$JOB_COMPLETION_INDEX" + 1);
              exec brett match --engine level=8 --engine level=7 --games 4000 --threads 1
              --shard "$shard/8" --out "/matches/levels/shard-$shard"
          resources:
            requests: {cpu: "1", memory: 256Mi}
            limits: {memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: matches, mountPath: /matches}
      volumes:
        - name: matches
          persistentVolumeClaim: {claimName: brett-matches}
